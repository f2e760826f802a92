"""The explorers, one module a chapter."""
