"""The pages of dictionaries."""
