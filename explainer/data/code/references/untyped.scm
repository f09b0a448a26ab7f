; What JavaScript's grammar writes in another way than TypeScript's.
(class_heritage (_) @base)
(field_definition property: (_) @define value: (_)? @value)
(formal_parameters (identifier) @define)
