(block
  . (identifier) @_block
  (body (attribute (identifier) @_key (expression (literal_value (string_lit (template_literal) @import)))))
  (#eq? @_block "module") (#eq? @_key "source"))
