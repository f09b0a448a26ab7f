(import_statement (import_clause (identifier) @alias @default) source: (string (_) @from)) @import
(import_statement (import_clause (namespace_import (_) @alias)) source: (string (_) @from)) @import
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @key alias: (_)? @alias)))
  source: (string (_) @from)) @import
(export_statement
  (export_clause (export_specifier name: (_) @key alias: (_)? @alias))
  source: (string (_) @from)) @import
(export_statement (namespace_export (_) @alias) source: (string (_) @from)) @import
(export_statement "*" @all source: (string (_) @from)) @import
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @forward)) !source)
(export_statement (export_clause (export_specifier name: (_) @ignore !alias)) !source)
(export_statement "default" declaration: (_ name: (_) @default))
(export_statement "default" value: (_) @default)
(assignment_expression
  left: (member_expression) @_left
  right: [(function_expression name: (_) @default) (class name: (_) @default)]
  (#eq? @_left "module.exports"))
(assignment_expression left: (member_expression) @_left right: (_) @default (#eq? @_left "module.exports"))
(assignment_expression
  left: (member_expression object: (_) @_left property: (_) @forward) right: (_) @value
  (#any-of? @_left "exports" "module.exports"))
(call_expression function: [(identifier) (import)] @_loads arguments: (arguments . (string (_) @from))
  (#any-of? @_loads "require" "import")) @require

[(function_declaration) (function_expression) (generator_function) (generator_function_declaration)
 (method_definition)] @function
[(arrow_function) (statement_block) (for_statement) (for_in_statement) (catch_clause)] @scope
[(object) (class !name)] @instance
(assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @extends property: (_) @_prototype))
  right: [(arrow_function) (function_expression)]
  (#eq? @_prototype "prototype")) @part
(assignment_expression
  left: (member_expression object: (identifier) @extends)
  right: [(arrow_function) (function_expression)]
  (#not-match? @extends "^(exports|module|window|global|globalThis)$")) @part
(method_definition "get" name: (_) @getter)

(variable_declarator name: (identifier) @forward value: (_) @value (#match? @value "^require\\([^()]*\\)(\\.\\w+)?$"))
(variable_declarator name: (identifier) @define value: (_)? @value)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @forward @key
    (pair_pattern key: (property_identifier) @key value: (identifier) @forward)])
  value: (_) @value)
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)
(assignment_expression left: (identifier) @assign right: (_) @value)
(object (shorthand_property_identifier) @forward @value)
(pair key: (property_identifier) @forward value: (identifier) @value)
(for_in_statement left: (identifier) @define "of" right: (_) @each)
(for_in_statement left: (identifier) @define)
(arrow_function parameter: (_) @define)
(catch_clause parameter: (identifier) @define)
(shorthand_property_identifier_pattern) @define
(pair_pattern value: (identifier) @define)
(array_pattern (identifier) @define)
(rest_pattern (identifier) @define)
(assignment_pattern left: (identifier) @define)
(function_expression name: (_) @ignore)

(member_expression object: (_) @object property: (_) @property) @member
(call_expression function: (_) @callee) @call
(new_expression constructor: (_) @callee) @new
(decorator [(identifier) (member_expression)] @callee) @call
(parenthesized_expression . (_) @inner .) @same
(await_expression (_) @inner) @same
(subscript_expression object: (_) @inner) @element
[(string) (template_string) (array) (regex)] @literal
[(null) (undefined)] @nothing
[(identifier) (shorthand_property_identifier) (this) (super)] @name
