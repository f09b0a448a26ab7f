"""The values that the layers exchange: settings, claims and reports."""
