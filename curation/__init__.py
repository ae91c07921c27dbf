"""Hibon: the Django project and the packages it is built from."""
