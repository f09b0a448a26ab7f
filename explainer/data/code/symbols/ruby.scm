(class name: [(constant) @name (scope_resolution name: (_) @name) @owner]) @class
(module name: [(constant) @name (scope_resolution name: (_) @name) @owner]) @module
(singleton_class body: (body_statement (method name: (_) @name @static) @method))
(module body: (body_statement (method name: (_) @name) @method))
(method name: (_) @name) @function
(singleton_method name: (_) @name @static) @method
(assignment left: (constant) @name) @constant
