"""Annotating in a notebook. These are views only: the pools do the work."""
