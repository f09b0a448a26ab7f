"""Finds quotes in documents."""
