"""Finds secrets in a text. `corpus.secrets.mask` is the way in.

`names` says whether a name is a secret's, and `values` how much a value looks like one. The
structure of the text ties a value to a name: `statements`, `records` and `tables` each read one
kind. `patterns` and `private_keys` find the secrets that need no name.
"""
