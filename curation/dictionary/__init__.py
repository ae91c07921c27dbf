"""Terms and the verdicts on them, imports, releases and exports."""
