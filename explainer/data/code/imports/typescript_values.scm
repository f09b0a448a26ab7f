; For index/imports/elision.py. A @name is a value unless it is also @bound, a @type or @other.
[(import_statement source: (_)) (export_statement source: (_))] @statement
(import_clause (identifier) @bound)
(namespace_import (identifier) @bound)
(import_specifier name: (identifier) @bound !alias)
(import_specifier name: (_) @other alias: (_) @bound)
(export_statement (export_clause (export_specifier name: (_) @other)) source: (_))
(export_statement
  (export_clause (export_specifier name: (_) @exported) @_whole) source: (_)
  (#not-match? @_whole "^type\\s"))
(export_statement "type" (export_clause (export_specifier name: (_) @other)))

[(identifier) (shorthand_property_identifier)] @name
(type_identifier) @type
(nested_type_identifier module: [(identifier) @type (nested_identifier . (identifier) @type)])
(type_query [(identifier) @type (member_expression object: (identifier) @type)])
