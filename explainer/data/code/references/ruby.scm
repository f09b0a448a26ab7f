(call method: (_) @_runs block: (_) @function (#match? @_runs "^(instance|class|module)_(eval|exec)$"))
[(block) (do_block) (lambda)] @scope
(class name: (scope_resolution scope: (_) @extends)) @part
(module name: (scope_resolution scope: (_) @extends)) @part
(superclass (_) @base)
(call !receiver method: (_) @_mixes arguments: (_ [(constant) (scope_resolution)] @base)
  (#any-of? @_mixes "include" "extend" "prepend"))
(call !receiver method: (_) @_declares arguments: (_ (simple_symbol) @field)
  (#eq? @_declares "attr_reader"))
(call !receiver method: (_) @_declares arguments: (_ (simple_symbol) @field @writable)
  (#match? @_declares "^attr_(writer|accessor)$"))
(method_parameters [(identifier) @define (_ name: (identifier) @define)])
(block_parameters [(identifier) @define (_ name: (identifier) @define)])
(lambda_parameters [(identifier) @define (_ name: (identifier) @define)])
(destructured_parameter (identifier) @define)
(left_assignment_list (identifier) @define)
(exception_variable (identifier) @define)
(for pattern: (identifier) @define)
(assignment left: (identifier) @define right: (_) @value)
(assignment left: (instance_variable) @field right: (_) @value)
(operator_assignment left: (identifier) @define right: (_) @value)
(operator_assignment left: (instance_variable) @field right: (_) @value)

(setter (identifier) @ignore)
(assignment left: (call receiver: (_) @object method: (identifier) @property @setter))
(call receiver: [(constant) (scope_resolution)] @callee @object method: (_) @property (#eq? @property "new")) @new
(call receiver: (_) @object method: (_) @property @callee) @call
(call !receiver method: (_) @callee) @call
(scope_resolution scope: (_) @object name: (_) @property) @member
(scope_resolution !scope) @qualified
(parenthesized_statements . (_) @inner .) @same
; A symbol names a method in `before_action :check` and `map(&:name)`.
(block_argument (simple_symbol) @property @callee)
(call !receiver arguments: (_ (simple_symbol) @property))
(pair key: (_) @_names value: (simple_symbol) @property (#any-of? @_names "if" "unless" "with" "to"))
(call receiver: (_) @object method: (_) @_sends arguments: (_ . (simple_symbol) @property)
  (#any-of? @_sends "send" "public_send" "try" "method" "respond_to?" "stub" "stubs" "expects"))
(pair key: (hash_key_symbol) @name !value)
[(string) (array) (hash)] @literal
(nil) @nothing
[(identifier) (constant) (instance_variable) (self)] @name
