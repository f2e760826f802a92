"""Make an assignment and its handout."""
