"""The body of each kind of report."""
