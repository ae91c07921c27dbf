"""What to suggest to someone who searches a corpus."""
