"""Numbered releases of a dictionary, and its exports."""
