(struct_item name: (_) @name) @struct
(union_item name: (_) @name) @struct
(enum_item name: (_) @name) @enum
(trait_item name: (_) @name) @trait
(type_item name: (_) @name) @type
(mod_item name: (_) @name body: (_)) @module
(macro_definition name: (_) @name) @macro
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @variable
(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @function
; Defines no name, but makes its functions methods.
(impl_item type: (reference_type type: (_) @owner)) @class
(impl_item type: (_) @owner) @class
