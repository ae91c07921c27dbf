"""Verb sense disambiguation on a thesaurus."""
