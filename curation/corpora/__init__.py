"""Corpora, their documents and candidates, and the pipeline that analyses them."""
