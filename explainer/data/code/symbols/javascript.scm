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
  left: (member_expression
    object: (member_expression object: (identifier) @owner property: (_) @_prototype)
    property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]
  (#eq? @_prototype "prototype")) @method
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]
  (#not-match? @owner "^(exports|module|window|global|globalThis)$")) @method
(assignment_expression
  left: (member_expression object: (this) property: (property_identifier) @name)
  right: [(arrow_function) (function_expression)]) @method
(assignment_expression
  left: [(identifier) @name (member_expression property: (property_identifier) @name)]
  right: [(arrow_function) (function_expression)]
  (#not-eq? @name "exports")) @function
(assignment_expression
  left: (member_expression property: (_) @_exports)
  right: (function_expression name: (_) @name) @function
  (#eq? @_exports "exports"))
(export_statement (_ (variable_declarator name: (identifier) @name) @variable))
(program (_ (variable_declarator name: (identifier) @name value: (_) @_value) @variable)
  (#not-match? @_value "^require\\("))
