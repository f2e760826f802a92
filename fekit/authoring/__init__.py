"""Help a teacher to start, check and publish a course of their own."""
