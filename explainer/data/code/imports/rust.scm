(mod_item name: (_) @import.module !body)
(mod_item name: (_) @declare @name body: (_) @scope)
(attribute (identifier) @_key value: (string_literal) @import.path (#eq? @_key "path"))
(attribute
  (identifier) @_attribute arguments: (token_tree (identifier) @_key . (string_literal) @import.path)
  (#eq? @_attribute "cfg_attr") (#eq? @_key "path"))

(use_declaration) @statement
(scoped_use_list path: (_) @name list: (_) @group)
(use_declaration argument: [(identifier) (scoped_identifier)] @import)
(use_list [(identifier) (scoped_identifier) (self) (super)] @import)
(use_as_clause path: (_) @import)
(use_wildcard (_) @import)
(extern_crate_declaration name: (_) @import)

[(scoped_identifier) (scoped_type_identifier)] @use
; The grammar leaves a macro's arguments and body as loose tokens.
([(macro_invocation (token_tree) @code) (macro_rule right: (token_tree) @code)]
  (#match? @code "::|\\bmod\\s"))
