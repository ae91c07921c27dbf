"""The pages under /senses/."""
