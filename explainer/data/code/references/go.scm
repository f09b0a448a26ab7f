(import_spec name: (package_identifier) @alias path: (_ (_) @from)) @import
(import_spec name: (dot) @all path: (_ (_) @from)) @import
(import_spec !name path: (_ (_) @from)) @import
(package_clause (_) @ignore)

[(block) (func_literal) (function_type) (if_statement) (for_statement) (expression_switch_statement)
 (type_switch_statement) (expression_case) (type_case) (communication_case)] @scope
(method_declaration receiver: (_ (parameter_declaration type: (_) @extends))) @part
(field_declaration !name type: (_) @base)
(type_elem . (_) @base .)
(field_declaration name: (_) @define type: (_) @type)
(parameter_declaration name: (_) @define type: (_) @type)
(variadic_parameter_declaration name: (_) @define)
(type_parameter_declaration name: (_) @define)
(type_alias name: (_) @define type: (_) @value)
(var_spec name: (_) @define type: (_) @type)
(var_spec . name: (_) @define value: (_ . (_) @value))
(var_spec name: (_) @define)
(const_spec name: (_) @define)
(short_var_declaration left: (_ . (identifier) @define) right: (_ . (_) @value))
(short_var_declaration left: (_ (identifier) @define) right: (_) @_end)
(range_clause left: (_ (_) . (identifier) @define) right: (_) @each)
(range_clause left: (_ (identifier) @define) right: (_) @_end)
(receive_statement left: (_ (identifier) @define))
(type_switch_statement alias: (_ (identifier) @define) value: (_) @_end)
(function_declaration name: (_) @define result: (parameter_list . (_ type: (_) @type)))
(function_declaration name: (_) @define result: (_) @type)
(method_declaration name: (_) @define result: (parameter_list . (_ type: (_) @type)))
(method_declaration name: (_) @define result: (_) @type)
(method_elem name: (_) @define result: (parameter_list . (_ type: (_) @type)))
(method_elem name: (_) @define result: (_) @type)

(composite_literal type: [(type_identifier) (qualified_type)] @object body: (_ (keyed_element key: (_ (identifier) @property))))
(literal_element (literal_value (keyed_element key: (_ (identifier) @property))))
(selector_expression operand: (_) @object field: (_) @property) @member
(qualified_type package: (_) @object name: (_) @property) @member
(call_expression function: (_) @callee) @call
(composite_literal type: (_) @inner) @cast
(type_assertion_expression type: (_) @inner) @cast
(unary_expression operator: ["&" "*"] operand: (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(pointer_type (_) @inner) @same
(generic_type type: (_) @inner) @same
(slice_type element: (_) @inner) @list
(map_type value: (_) @inner) @list
(index_expression operand: (_) @inner) @element
(type_identifier) @type_name
[(identifier) (package_identifier)] @name
