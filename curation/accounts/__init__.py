"""Users, roles, tokens and the first-run set-up."""
