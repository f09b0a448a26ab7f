(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration [(identifier) (scoped_identifier)] @import .) @statement
(import_declaration [(identifier) (scoped_identifier)] @import.all (asterisk)) @statement

(annotation_type_declaration name: (_) @declare body: (_) @private)
(class_declaration name: (_) @declare body: (_) @private)
(enum_declaration name: (_) @declare body: (_) @private)
(interface_declaration name: (_) @declare body: (_) @private)
(record_declaration name: (_) @declare body: (_) @private)
(type_parameter (type_identifier) @hide)

(type_identifier) @use
(annotation name: (_) @use)
(marker_annotation name: (_) @use)
(field_access object: (identifier) @use)
(method_invocation object: (identifier) @use)
(method_reference . (identifier) @use)
