"""Counting and ranking compound candidates."""
