"""What runs in the same process as a student's code. Nothing it reports is trusted."""
