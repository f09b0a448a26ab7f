(import (qualified_identifier) @path "*" @all) @import
(import (qualified_identifier) @path (identifier) @alias) @import
((import (qualified_identifier) @path .) @import (#not-match? @import "\\*"))
(package_header) @import

(call_expression . (_) @_with (annotated_lambda (lambda_literal) @function)
  (#match? @_with "^with\\b|\\.(apply|run)$"))
[(block) (lambda_literal) (anonymous_function) (for_statement) (catch_block) (secondary_constructor)
 (function_type)] @scope
(object_literal) @instance
(function_declaration [(user_type) (nullable_type)] @extends name: (_) @extension) @part
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation . (_) @base)])
(type_parameter (identifier) @define)
(type_alias type: (identifier) @define (user_type) @value)
(enum_entry (identifier) @define)
(function_declaration name: (_) @define (function_value_parameters) . [(user_type) (nullable_type)] @type)
(class_parameter (identifier) @field . [(user_type) (nullable_type)]? @type)
(parameter (identifier) @define . [(user_type) (nullable_type)]? @type)
(catch_block (identifier) @define (user_type) @type)
(variable_declaration (identifier) @define [(user_type) (nullable_type)] @type)
(property_declaration (variable_declaration (identifier) @define) . "=" . (_) @value)
(variable_declaration (identifier) @define)

(value_argument (identifier) @ignore . "=")
(this_expression (identifier) @ignore)
(return_expression label: (identifier) @ignore)
(navigation_expression . (_) @object "::" (identifier) @property @callee .)
(navigation_expression . (_) @object (identifier) @property .) @member
(callable_reference (user_type) @object (identifier) @property @callee .)
(callable_reference . (identifier) @callee .)
(infix_expression . (_) @object . (identifier) @property @callee . (_)) @call
(call_expression . (_) @callee (value_arguments)? @arguments) @call
(constructor_invocation (user_type) @callee) @new
(user_type (identifier) @object . (identifier) @property) @member
(user_type . (identifier) @type_name @inner) @same
(nullable_type (user_type) @inner) @same
(parenthesized_expression (_) @inner) @same
(unary_expression argument: (_) @inner operator: "!!") @same
(as_expression right: (_) @inner) @cast
(string_literal) @literal
[(identifier) (this_expression) (super_expression)] @name
