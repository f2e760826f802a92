"""A course kit on feature engineering."""
