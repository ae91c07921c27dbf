"""Sentences, noun runs and verb arguments, one package a language."""
