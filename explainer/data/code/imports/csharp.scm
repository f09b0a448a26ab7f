(file_scoped_namespace_declaration name: (_) @package)
(namespace_declaration name: (_) @name body: (_) @scope)
(using_directive) @statement
(using_directive !name (_) @import.all)
(using_directive "global" !name (_) @import.global)
(using_directive name: (_) @alias (_) @import)

(class_declaration name: (_) @declare)
(delegate_declaration name: (_) @declare)
(enum_declaration name: (_) @declare)
(interface_declaration name: (_) @declare)
(record_declaration name: (_) @declare)
(struct_declaration name: (_) @declare)
(class_declaration body: (_) @private)
(interface_declaration body: (_) @private)
(record_declaration body: (_) @private)
(struct_declaration body: (_) @private)
(method_declaration
  name: (_) @declare.extension
  parameters: (parameter_list . (parameter (modifier) @_this (#eq? @_this "this"))))

(type_parameter name: (_) @hide)
(enum_member_declaration name: (_) @hide.value)
(method_declaration name: (_) @hide.value)
(parameter name: (_) @hide.value)
(property_declaration name: (_) @hide.value)
(variable_declarator name: (_) @hide.value)

(_ type: [(identifier) (generic_name) (qualified_name)] @use)
(method_declaration returns: [(identifier) (generic_name) (qualified_name)] @use)
(as_expression right: (_) @use)
(is_expression right: (_) @use)
(base_list [(identifier) (generic_name) (qualified_name)] @use)
(type_argument_list [(identifier) (generic_name) (qualified_name)] @use)
(attribute name: (_) @use.attribute)
(constant_pattern (identifier) @use.value)
(member_access_expression expression: [(alias_qualified_name) (identifier) (generic_name)] @use.value)
(invocation_expression
  function: (member_access_expression name: [(identifier) @use.member (generic_name (identifier) @use.member)]))
