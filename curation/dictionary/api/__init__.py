"""The API of dictionaries, a module a resource."""
