(call
  !receiver method: (_) @_method arguments: (argument_list . (string) @import .)
  (#any-of? @_method "require" "require_dependency"))
(call
  !receiver method: (_) @_method arguments: (argument_list . (string) @import.relative .)
  (#eq? @_method "require_relative"))
(call
  method: (_) @_method arguments: (argument_list (simple_symbol) . (string) @import .)
  (#eq? @_method "autoload")) @deferred
(call
  !receiver method: (_) @_method arguments: (argument_list . (call) @import.expanded .)
  (#eq? @_method "require"))

(class name: (_) @declare)
(module name: (_) @declare)
(assignment left: (constant) @declare)
(class name: (_) @name body: (_) @scope)
(module name: (_) @name body: (_) @scope)
[(block) (do_block) (method) (singleton_method)] @deferred

(call method: (constant) @skip)
[(constant) (scope_resolution)] @use
