(package_header (qualified_identifier) @package)
(import) @statement
(import (qualified_identifier) @import.all "*")
(import (qualified_identifier) @import (identifier) @alias)
((import (qualified_identifier) @import .) @_whole (#not-match? @_whole "[*]"))

(class_declaration name: (_) @declare)
(function_declaration name: (_) @declare)
(object_declaration name: (_) @declare)
(type_alias type: (identifier) @declare)
(property_declaration (variable_declaration . (identifier) @declare))
(source_file
  [
    (function_declaration [(nullable_type) (user_type)] . name: (_) @declare.extension)
    (property_declaration [(nullable_type) (user_type)] . (variable_declaration . (identifier) @declare.extension))
  ] @_whole
  (#not-match? @_whole "^private"))
[(block) (class_body) (enum_class_body) (function_body) (lambda_literal)] @private
(_ (modifiers (visibility_modifier "private"))) @private
; The grammar reads some annotated declarations as expressions, and gives up on some whole classes.
(infix_expression (identifier) @_keyword . (_) @declare (#any-of? @_keyword "class" "interface" "object"))
(ERROR) @broken
(ERROR ["class" "interface" "object"] . (identifier) @declare)

(class_parameter (identifier) @hide)
(enum_entry (identifier) @hide)
(parameter . (identifier) @hide)
(type_parameter (identifier) @hide)
(variable_declaration . (identifier) @hide)
(value_argument (identifier) @skip . "=")

(identifier) @use
(navigation_expression (_) (identifier) @use.member .)
