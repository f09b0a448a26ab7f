; Every language has this. A use that the grammar could not parse is never certain.
(ERROR) @error
