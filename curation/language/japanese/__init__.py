"""Japanese, analysed by Sudachi."""
