"""Backing up a live system, and restoring it into either kind of database."""
