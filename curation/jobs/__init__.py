"""Background jobs, whose state lives in the database, and the `serve` supervisor."""
