(struct_specifier name: (type_identifier) @name body: (_)) @struct
(union_specifier name: (type_identifier) @name body: (_)) @struct
(enum_specifier name: (type_identifier) @name body: (_)) @enum
(type_definition declarator: [
  (type_identifier) @name
  (pointer_declarator declarator: (type_identifier) @name)
  (function_declarator declarator: (_ (pointer_declarator declarator: (type_identifier) @name)))]) @type
(preproc_function_def name: (_) @name) @macro
(preproc_def name: (_) @name value: (_)) @macro
(translation_unit (_
  (storage_class_specifier "static") @private
  declarator: [
    (function_declarator declarator: (identifier) @name) @function
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name) @function)]))
(function_declarator declarator: (identifier) @name) @function
