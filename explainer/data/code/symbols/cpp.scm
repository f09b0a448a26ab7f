(class_specifier name: (type_identifier) @name body: (_)) @class
(class_specifier name: (qualified_identifier name: (type_identifier) @name) @owner body: (_)) @class
(struct_specifier name: (qualified_identifier name: (type_identifier) @name) @owner body: (_)) @struct
(namespace_definition name: (_) @name) @module
(alias_declaration name: (_) @name) @type
(function_declarator declarator: [(field_identifier) (destructor_name)] @name) @method
(function_declarator declarator: (operator_name) @name) @function
(function_declarator declarator: (qualified_identifier name: [
  (identifier) @name
  (destructor_name) @name
  (operator_name) @name
  (qualified_identifier name: [(identifier) (destructor_name) (operator_name)] @name)]) @owner) @method
