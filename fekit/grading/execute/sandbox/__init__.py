"""Start, confine and watch the process of one submission. Knows no exercise."""
