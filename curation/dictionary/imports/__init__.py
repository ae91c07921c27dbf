"""Importing term lists: check every row, plan a batch, write it."""
