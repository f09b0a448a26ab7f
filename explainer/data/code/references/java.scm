(import_declaration (scoped_identifier) @path (asterisk) @all) @import
(import_declaration (scoped_identifier) @path .) @import
(package_declaration) @import

[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (switch_rule)
 (try_with_resources_statement)] @scope
(object_creation_expression type: (_) @base (class_body) @instance)
(enum_constant body: (class_body) @instance)
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
(type_parameter (type_identifier) @define (type_bound . (_) @value .)?)
(method_declaration type: (_) @type name: (_) @define)
(enum_constant name: (_) @define)
(local_variable_declaration type: (_) @_var declarator: (_ name: (_) @define value: (_) @value) (#eq? @_var "var"))
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @define) (#not-eq? @type "var"))
(field_declaration type: (_) @type declarator: (_ name: (_) @define))
(constant_declaration type: (_) @type declarator: (_ name: (_) @define))
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @field @getter)))
(formal_parameter type: (_) @type name: (_) @define)
(resource type: (_) @_var name: (_) @define value: (_) @value (#eq? @_var "var"))
(resource type: (_) @type name: (_) @define (#not-eq? @type "var"))
(type_pattern . (_) @type (identifier) @define .)
(enhanced_for_statement type: (_) @type name: (_) @define)
(instanceof_expression right: (_) @type name: (_) @define)
(spread_parameter (variable_declarator name: (_) @define))
(catch_formal_parameter name: (_) @define)
(lambda_expression parameters: [(identifier) @define (inferred_parameters (_) @define)])

(element_value_pair key: (_) @ignore)
(method_invocation object: (_) @object name: (_) @property @callee arguments: (_) @arguments) @call
(method_invocation !object name: (_) @callee arguments: (_) @arguments) @call
(method_reference . (_) @object (identifier) @property @callee .)
(field_access object: (_) @object field: (identifier) @property) @member
(scoped_type_identifier . (_) @object (type_identifier) @property .) @member
(scoped_identifier scope: (_) @object name: (_) @property) @member
(object_creation_expression type: (_) @callee) @new
(explicit_constructor_invocation constructor: (_) @callee) @call
(cast_expression type: (_) @inner) @cast
(parenthesized_expression (_) @inner) @same
(generic_type . (_) @inner) @same
(array_type element: (_) @inner) @list
(array_access array: (_) @inner) @element
(string_literal) @literal
(type_identifier) @type_name
[(identifier) (this) (super)] @name
