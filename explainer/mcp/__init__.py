"""Serves a folder to another agent, over the Model Context Protocol. It never calls a model."""
