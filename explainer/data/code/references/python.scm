(import_statement name: (dotted_name) @from @first) @import
(import_statement name: (aliased_import name: (_) @from alias: (_) @alias)) @import
(import_from_statement module_name: (_) @from name: (dotted_name) @key) @import
(import_from_statement module_name: (_) @from name: (aliased_import name: (_) @key alias: (_) @alias)) @import
(import_from_statement module_name: (_) @from (wildcard_import) @all) @import

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(class_definition superclasses: (argument_list [
  (identifier) @base (attribute) @base (call) @base (subscript value: (_) @base)])
  (#not-match? @base "(^|\\.)(object|ABC|Generic|Protocol)$"))
(function_definition name: (_) @define return_type: (_) @type)
(decorated_definition (decorator) @_decorator definition: (function_definition name: (_) @getter)
  (#match? @_decorator "property$"))
(global_statement (identifier) @outer)
(nonlocal_statement (identifier) @outer)

(typed_parameter . (identifier) @define type: (_) @type)
(typed_default_parameter name: (_) @define type: (_) @type value: (_) @_end)
(default_parameter name: (identifier) @define value: (_) @_end)
(parameters (identifier) @define)
(lambda_parameters (identifier) @define)
(list_splat_pattern (identifier) @define)
(dictionary_splat_pattern (identifier) @define)
(assignment left: (identifier) @define type: (_)? @type right: (_)? @value)
(assignment
  left: (attribute object: (identifier) @_self attribute: (_) @field) type: (_)? @type right: (_)? @value
  (#eq? @_self "self"))
(pattern_list (attribute object: (identifier) @_self attribute: (_) @field) (#eq? @_self "self"))
(pattern_list (identifier) @define)
(tuple_pattern (identifier) @define)
(list_pattern (identifier) @define)
(for_statement left: (identifier) @define right: (_) @each)
(for_in_clause left: (identifier) @define right: (_) @each)
(named_expression name: (_) @define value: (_) @value)
(except_clause (as_pattern . (_) @type alias: (_ (identifier) @define)))
(as_pattern_target (identifier) @define)
(as_pattern_target (tuple (identifier) @define))
(case_pattern (dotted_name . (identifier) @define .))
(keyword_pattern (dotted_name . (identifier) @define .))

(call function: (_) @object arguments: (argument_list (keyword_argument name: (_) @property @keyword)))
(class_definition superclasses: (_ (keyword_argument name: (_) @ignore)))
(keyword_pattern . (identifier) @ignore)
(attribute object: (_) @object attribute: (_) @property) @member
(member_type . (_) @object (identifier) @property .) @member
(dotted_name (identifier) @object . (identifier) @property)
(call function: (_) @callee) @call
(decorator [(identifier) (attribute)] @callee) @call
(parenthesized_expression . (_) @inner .) @same
(await (_) @inner) @same
(type (string (string_content) @quoted @inner) @same)
(binary_operator left: (_) @inner operator: "|" right: (none)) @same
(union_type . (_) @inner . (type (none)) .) @same
(generic_type (identifier) @_of (type_parameter . (_) @inner)
  (#any-of? @_of "Optional" "Final" "ClassVar" "Annotated")) @same
(generic_type (identifier) @_of (type_parameter . (_) @inner .)
  (#match? @_of "^([lL]ist|[sS]et|Sequence|Iterable|Iterator|Collection)$")) @list
(generic_type (identifier) @inner) @same
(type (subscript value: (attribute attribute: (_) @_of) subscript: (_) @inner) @same (#eq? @_of "Optional"))
(type (subscript value: (_) @inner) @same)
(subscript value: (_) @inner subscript: [(integer) (identifier) (unary_operator)]) @element
[(string) (concatenated_string) (list) (dictionary) (set) (tuple) (list_comprehension)
 (dictionary_comprehension) (set_comprehension)] @literal
(none) @nothing
(identifier) @name
