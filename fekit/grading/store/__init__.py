"""What a results folder keeps between runs: its students, their work and its marks."""
