"""A resolver for each language: from the imports written in a file to files of the corpus."""
