(namespace_use_declaration (namespace_name) @prefix body: (_) @group)
(namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @alias) @import
(namespace_definition name: (_) @import)

[(anonymous_function) (arrow_function)] @scope
(anonymous_class) @instance
(base_clause (_) @base)
(class_interface_clause (_) @base)
(use_declaration [(name) (qualified_name)] @base)
(enum_case name: (_) @define)
(method_declaration name: (_) @define return_type: (_) @type)
(function_definition name: (_) @define return_type: (_) @type)
(property_declaration type: (_)? @type (property_element name: (variable_name (name) @field)))
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @field) @define)
(simple_parameter type: (_)? @type name: (_) @define)
(variadic_parameter name: (_) @define)
(catch_clause type: (_) @type name: (_) @define)
(assignment_expression left: (variable_name) @define right: (_) @value)
(assignment_expression
  left: (member_access_expression object: (_) @_this name: (name) @field) right: (_) @value
  (#eq? @_this "$this"))
(list_literal (variable_name) @define)
(foreach_statement . (_) . [(variable_name) @define (pair (variable_name) @define)])

(variable_name (name) @ignore)
(argument name: (_) @ignore)
(namespace_name (name) @ignore)
(qualified_name) @qualified
(member_call_expression object: (_) @object name: (name) @property @callee) @call
(nullsafe_member_call_expression object: (_) @object name: (name) @property @callee) @call
(scoped_call_expression scope: (_) @object name: (name) @property @callee) @call
(member_access_expression object: (_) @object name: (name) @property) @member
(nullsafe_member_access_expression object: (_) @object name: (name) @property) @member
(class_constant_access_expression . (_) @object (name) @property .) @member
(function_call_expression function: (_) @callee) @call
(object_creation_expression . [(name) (qualified_name)] @callee) @new
(parenthesized_expression (_) @inner) @same
(optional_type (_) @inner) @same
(null) @nothing
[(name) (variable_name) (relative_scope)] @name
