(import_spec path: (_ (_) @import))
