"""The exercises, one module a chapter. An id `scaling.x` is declared in `scaling.py`."""
