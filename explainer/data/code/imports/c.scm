(preproc_include path: (_) @import)
; Within an enum or a struct, the grammar does not know the directive.
(preproc_call directive: (_) @_directive argument: (_) @import (#match? @_directive "include$"))
(preproc_if condition: (number_literal) @_never (preproc_include) @skip (#eq? @_never "0"))
