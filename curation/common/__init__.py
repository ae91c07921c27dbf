"""What the apps share: commands, API conventions, error pages and bulk writes."""
