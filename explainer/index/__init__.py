"""What code works out about the documents: roles, symbols, imports and search."""
