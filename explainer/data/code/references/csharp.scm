(using_directive name: (_) @alias . (_) @path) @import
(using_directive !name (_) @path @all) @import
(namespace_declaration name: (_) @import)
(file_scoped_namespace_declaration name: (_) @import)

[(block) (lambda_expression) (for_statement) (foreach_statement) (catch_clause)
 (query_expression)] @scope
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(primary_constructor_base_type . (_) @base)
(type_parameter name: (_) @define)
(enum_member_declaration name: (_) @define)
(method_declaration returns: (_) @type name: (_) @define)
(method_declaration name: (_) @extension parameters: (_ . (parameter (modifier) @_this)) (#eq? @_this "this"))
(property_declaration type: (_) @type name: (_) @define)
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @define (_) @value))
(variable_declaration type: (_) @type (variable_declarator name: (_) @define) (#not-eq? @type "var"))
(parameter type: (_)? @type name: (_) @define)
(foreach_statement type: (implicit_type) left: (identifier) @define right: (_) @each)
(foreach_statement type: (_) @type left: (identifier) @define)
(declaration_pattern type: (_) @type name: (_) @define)
(declaration_expression type: (_) @type name: (_) @define)
(catch_declaration type: (_) @type name: (_) @define)
(recursive_pattern type: (_)? @type name: (_) @define)
(parenthesized_variable_designation name: (_) @define)
(from_clause name: (_) @define)
(implicit_parameter) @define

; The grammar reads only the first branch of an `#if`.
(preproc_else) @tokens @error
(argument name: (_) @ignore)
(object_creation_expression type: (_) @object
  initializer: (_ (assignment_expression left: (identifier) @property)))
(initializer_expression (assignment_expression left: (identifier) @property))
(member_access_expression expression: _ @object name: [(identifier) @property (generic_name (identifier) @property)]) @member
(conditional_access_expression
  condition: (_) @object
  (invocation_expression function: (member_binding_expression name: (identifier) @property) @member))
(member_binding_expression name: [(identifier) @property (generic_name (identifier) @property)]) @member
(qualified_name qualifier: (_) @object name: [(identifier) @property (generic_name (identifier) @property)]) @member
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
(object_creation_expression type: (_) @callee) @new
(cast_expression type: (_) @inner) @cast
(as_expression right: (_) @inner) @cast
(postfix_unary_expression (_) @inner "!") @same
(parenthesized_expression (_) @inner) @same
(await_expression (_) @inner) @same
(nullable_type type: (_) @inner) @same
(generic_name (identifier) @_of (type_argument_list . (_) @inner .) (#any-of? @_of "Task" "ValueTask")) @same
(generic_name (identifier) @_of (type_argument_list . (_) @inner .)
  (#match? @_of "^(I?List|IEnumerable|ICollection|IReadOnlyList|IReadOnlyCollection)$")) @list
(generic_name (identifier) @inner) @same
(array_type type: (_) @inner) @list
(element_access_expression expression: (_) @inner) @element
(type_argument_list (identifier) @type_name)
((predefined_type) @literal (#not-eq? @literal "object"))
(string_literal) @literal
[(identifier) "this" "base"] @name
