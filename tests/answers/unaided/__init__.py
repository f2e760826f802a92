"""Answers that a model wrote from the prompts alone, having seen no solution or check."""
