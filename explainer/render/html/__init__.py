"""The report as one HTML file that needs no network."""

from explainer.render.html.page import render, site

__all__ = ["render", "site"]
