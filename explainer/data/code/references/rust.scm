(scoped_use_list path: (_) @prefix list: (_) @group)
(use_declaration argument: [(identifier) (scoped_identifier)] @path) @import
(use_list [(identifier) (scoped_identifier) (self)] @path @import)
(use_as_clause path: (_) @path alias: (_) @alias) @import
(use_wildcard (_) @path) @all @import
(mod_item name: (_) @from !body) @import

[(block) (closure_expression) (match_arm) (for_expression) (if_expression) (while_expression)] @scope
(impl_item type: (_) @extends) @part
(impl_item trait: (_) @base)
(trait_item bounds: (trait_bounds (_) @base))
(type_parameter name: (_) @define bounds: (trait_bounds . (_) @value .)?)
(type_item name: (_) @define type: (_) @value)
(enum_variant name: (_) @define @getter)
(field_declaration name: (_) @define type: (_) @type)
(function_item name: (_) @define return_type: (_) @type)
(function_signature_item name: (_) @define return_type: (_) @type)
(const_item name: (_) @define type: (_) @type)
(static_item name: (_) @define type: (_) @type)
(parameter pattern: (identifier) @define type: (_) @type)
(let_declaration pattern: (identifier) @define type: (_)? @type value: (_)? @value)
(let_condition
  pattern: (tuple_struct_pattern type: (_) @_wraps . (identifier) @define .) value: (_) @each
  (#any-of? @_wraps "Some" "Ok"))
(for_expression pattern: (identifier) @define value: (_) @each)
(closure_parameters (identifier) @define)
(tuple_struct_pattern type: (_) (identifier) @define (#match? @define "^[a-z_]"))
(tuple_pattern (identifier) @define (#match? @define "^[a-z_]"))
(match_pattern . (identifier) @define (#match? @define "^[a-z_]"))
(slice_pattern (identifier) @define)
(ref_pattern (identifier) @define)
(mut_pattern (identifier) @define)
(reference_pattern (identifier) @define)
(field_pattern [name: (shorthand_field_identifier) pattern: (identifier)] @define)

(lifetime (identifier) @ignore)
(label (identifier) @ignore)
(attribute (identifier) @ignore)
(macro_invocation (token_tree) @tokens)
(macro_rule right: (_) @tokens)
(field_expression value: (identifier) @held)
(struct_expression body: (_ [(field_initializer field: (_) @property) (shorthand_field_initializer (_) @property)])) @object
(struct_pattern (field_pattern name: (_) @property)) @object
(struct_pattern type: (_) @inner) @cast
(field_expression value: (_) @object field: (_) @property) @member
(scoped_identifier path: (_) @object name: (_) @property) @member
(scoped_type_identifier path: (_) @object name: (_) @property) @member
(call_expression function: (field_expression value: (_) @inner field: (_) @_opens) @callee
  (#any-of? @_opens "unwrap" "expect")) @element
(call_expression function: (field_expression value: (_) @inner field: (_) @_keeps) @callee
  (#eq? @_keeps "clone")) @same
(call_expression function: (_) @callee) @call
(macro_invocation macro: (_) @callee) @call
(struct_expression name: (_) @inner) @cast
(try_expression (_) @inner) @element
(index_expression . (_) @inner) @element
(await_expression (_) @inner) @same
(reference_expression value: (_) @inner) @same
(parenthesized_expression (_) @inner) @same
(generic_function function: (_) @inner) @same
(reference_type type: (_) @inner) @same
(dynamic_type trait: (_) @inner) @same
(abstract_type trait: (_) @inner) @same
(generic_type type: (_) @_of type_arguments: (_ . (_) @inner) (#match? @_of "^(Box|Arc|Rc)$")) @same
(generic_type type: (_) @_of type_arguments: (_ . (_) @inner) (#match? @_of "(^|::)(Vec|Option|Result)$")) @list
(generic_type type: (_) @inner) @same
(array_type element: (_) @inner) @list
[(string_literal) (primitive_type)] @literal
(type_identifier) @type_name
[(identifier) (self) (super) (crate)] @name
