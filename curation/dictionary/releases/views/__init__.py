"""The pages under /exports/."""
