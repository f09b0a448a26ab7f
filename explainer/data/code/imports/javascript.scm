(import_statement) @statement
(import_statement source: (string (string_fragment) @import))
(export_statement source: (string (string_fragment) @import)) @statement
(call_expression function: (import) arguments: (arguments [(string) (template_string)] @import)) @deferred
(call_expression
  function: (identifier) @_function
  arguments: (arguments . [(string) (template_string)] @import .)
  (#eq? @_function "require"))

([(import_statement) (export_statement source: (_))] @types
  (#match? @types "^\\w+\\s*(type\\b(?!\\s*,|\\s+from\\s*[\"'])|\\{(\\s*type\\s[^,}]++,?)++\\s*\\})"))
[
  (arrow_function) (function_declaration) (function_expression) (generator_function)
  (generator_function_declaration) (method_definition)
] @deferred
