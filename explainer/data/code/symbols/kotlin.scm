(package_header (qualified_identifier) @package)
(class_declaration "interface" name: (_) @name) @interface
(class_declaration name: (_) @name (enum_class_body)) @enum
(class_declaration name: (_) @name) @class
(object_declaration name: (_) @name) @class
(type_alias type: (identifier) @name) @type
(function_declaration [(user_type) (nullable_type)] @receiver name: (_) @name) @function
(source_file (function_declaration (modifiers (visibility_modifier "private") @private) name: (_) @name) @function)
(function_declaration name: (_) @name) @function
(source_file (property_declaration (variable_declaration (identifier) @name)) @variable)
