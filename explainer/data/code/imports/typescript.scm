(import_require_clause source: (string (string_fragment) @import))
[
  (ambient_declaration) (interface_declaration) (type_alias_declaration) (type_annotation)
  (type_arguments) (type_query)
] @types
(as_expression "as" (_) @types)
