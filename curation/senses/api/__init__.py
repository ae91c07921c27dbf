"""The API under /api/v1/senses/."""
