"""Runs jobs against a model, within one budget. Only `sdk/` knows the SDK."""
