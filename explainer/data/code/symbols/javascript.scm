(class_declaration name: (_) @name) @class
(class name: (_) @name) @class
(variable_declarator name: (identifier) @name value: (class !name)) @class
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @method
(class_body (_ (property_identifier) @name value: [(arrow_function) (function_expression)]) @method)
(pair key: (property_identifier) @name value: [(arrow_function) (function_expression)]) @method
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)]) @function
(assignment_expression
  left: [(identifier) @name (member_expression property: (property_identifier) @name)]
  right: [(arrow_function) (function_expression !name)]) @function
(assignment_expression right: (function_expression name: (_) @name) @function)
(export_statement (_ (variable_declarator name: (identifier) @name) @variable))
(program (_ (variable_declarator name: (identifier) @name value: (_) @_value) @variable)
  (#not-match? @_value "^require\\("))
