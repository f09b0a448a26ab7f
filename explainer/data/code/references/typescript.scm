(import_statement (import_require_clause (identifier) @alias source: (string (_) @from))) @import
[(function_type) (constructor_type) (call_signature) (construct_signature) (index_signature)] @scope
(object_type) @instance
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)
(type_parameter name: (_) @define constraint: (constraint (_) @value)?)
(type_alias_declaration name: (_) @define value: (_) @value)
(enum_body [(property_identifier) @define (enum_assignment name: (_) @define)])

(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_ (_) @type)?)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_ (_) @type)?)
(required_parameter pattern: (identifier) @define type: (_ (_) @type)?)
(optional_parameter pattern: (identifier) @define type: (_ (_) @type)?)
(variable_declarator name: (identifier) @define type: (_ (_) @type))
(public_field_definition name: (_) @define type: (_ (_) @type)? value: (_)? @value)
(property_signature name: (_) @define type: (_ (_) @type)?)
(function_declaration name: (_) @define return_type: (_ (_) @type))
(function_signature name: (_) @define return_type: (_ (_) @type))
(method_definition name: (_) @define return_type: (_ (_) @type))
(method_signature name: (_) @define return_type: (_ (_) @type))
(abstract_method_signature name: (_) @define return_type: (_ (_) @type))
(variable_declarator name: (identifier) @define value: (arrow_function return_type: (_ (_) @type)))

(nested_type_identifier module: (_) @object name: (_) @property) @member
(generic_type name: (_) @_of type_arguments: (_ . (_) @inner) (#any-of? @_of "Promise" "Readonly")) @same
(generic_type name: (_) @_of type_arguments: (_ . (_) @inner) (#any-of? @_of "Array" "ReadonlyArray" "Set")) @list
(generic_type name: (_) @inner) @same
(array_type (_) @inner) @list
(union_type . (_) @inner . (literal_type [(null) (undefined)]) .) @same
(readonly_type (_) @inner) @same
(parenthesized_type (_) @inner) @same
(non_null_expression (_) @inner) @same
(satisfies_expression . (_) @inner) @same
(as_expression (_) . (_) @inner .) @cast
((predefined_type) @literal (#any-of? @literal "string" "number" "boolean"))
[(type_identifier) (this_type)] @type_name
