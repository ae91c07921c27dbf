"""English, analysed by spaCy."""
