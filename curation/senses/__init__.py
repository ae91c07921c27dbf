"""Thesauri, sense inventories, tagged examples, and the labels on verbs."""
