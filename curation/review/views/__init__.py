"""The review pages, a module a page."""
