(using_declaration "namespace" (_) @path @all) @import
((using_declaration (qualified_identifier) @path) @import (#not-match? @import "^using\\s+namespace"))

[(lambda_expression) (for_range_loop) (catch_clause)] @scope
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier) @extends_before)
  (_ (function_declarator declarator: (qualified_identifier) @extends_before))]) @part
(class_specifier name: (qualified_identifier) @extends_before body: (_)) @part
(struct_specifier name: (qualified_identifier) @extends_before body: (_)) @part
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(type_parameter_declaration (type_identifier) @ignore)
(alias_declaration name: (_) @define type: (_ type: (_) @value))
(declaration type: (placeholder_type_specifier) declarator: (init_declarator
  declarator: [(identifier) @define (_ (identifier) @define)] value: (_) @value))
(declaration type: (_) @type declarator: (init_declarator declarator: (reference_declarator (identifier) @define)))
(declaration type: (_) @callee declarator: (init_declarator value: (argument_list)) @new)
(optional_parameter_declaration type: (_) @type declarator: [(identifier) @define (_ (identifier) @define)])
(for_range_loop type: (_) @type declarator: [(identifier) @define (_ (identifier) @define)])
(function_definition type: (_) @type declarator: [
  (function_declarator declarator: (field_identifier) @define)
  (_ (function_declarator declarator: (field_identifier) @define))])
(structured_binding_declarator (identifier) @define)

(destructor_name (identifier) @ignore)
(template_type name: (_) @_of arguments: (_ . (_ type: (_) @inner)) (#match? @_of "^(unique|shared)_ptr$")) @same
(qualified_identifier name: (template_type name: (_) @_of arguments: (_ . (_ type: (_) @inner)))
  (#match? @_of "^(unique|shared)_ptr$")) @same
(qualified_identifier scope: (_) @object name: [
  (identifier) @property (type_identifier) @property
  (template_type name: (_) @property) (template_function name: (_) @property)]) @member
(qualified_identifier name: (qualified_identifier)) @qualified
(qualified_identifier !scope) @qualified
(field_expression argument: (_) @object field: (template_method name: (_) @property)) @member
(field_initializer (field_identifier) @name)
(new_expression type: (_) @callee) @new
(template_type name: (_) @inner) @same
(template_function name: (_) @inner) @same
(namespace_identifier) @type_name
(this) @name
