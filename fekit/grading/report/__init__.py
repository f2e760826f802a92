"""Write what the teacher gets: grades, the gradebook, feedback and the class report."""
