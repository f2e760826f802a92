"""A course is a folder with one file that lists its chapters. Nothing here knows any chapter."""

from fekit.course.model import Chapter, Course
from fekit.course.reading import COURSE_FILE, built_in_course, find_course, read_course

__all__ = ["COURSE_FILE", "Chapter", "Course", "built_in_course", "find_course", "read_course"]
