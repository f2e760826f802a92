"""Read a download: which files belong to which student, and which of them to grade."""
