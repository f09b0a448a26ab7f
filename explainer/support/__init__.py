"""Checks that each claim of a model's follows from its quotes, for every task."""
