[(compound_statement) (for_statement)] @scope
(preproc_params (identifier) @define)
(preproc_arg) @tokens
(enumerator name: (_) @define)
(type_definition type: (_) @value declarator: (type_identifier) @define)
(function_definition type: (_) @type declarator: [
  (function_declarator declarator: (identifier) @define)
  (_ (function_declarator declarator: (identifier) @define))])
(declaration type: (_) @type declarator: [
  (identifier) @define
  (_ declarator: (identifier) @define)
  (_ declarator: (_ declarator: (identifier) @define))])
(parameter_declaration type: (_) @type declarator: [(identifier) @define (_ (identifier) @define)])
(parameter_declaration declarator: [
  (_ (_ (identifier) @define))
  (function_declarator declarator: (_ (_ (identifier) @define)))])
(field_declaration type: (_) @type declarator: [
  (field_identifier) @define
  (_ (field_identifier) @define)
  (_ (_ (field_identifier) @define))])
(field_declaration declarator: (function_declarator declarator: (_ (_ (field_identifier) @define))))

(field_expression argument: (_) @object field: (field_identifier) @property) @member
(field_designator (field_identifier) @property)
(call_expression function: (_) @callee arguments: (_) @arguments) @call
(cast_expression type: (_ type: (_) @inner)) @cast
(struct_specifier name: (_) @inner) @same
(pointer_expression argument: (_) @inner) @same
(parenthesized_expression . (_) @inner .) @same
(type_identifier) @type_name
(identifier) @name
