"""What source files define, and which of them import which."""
