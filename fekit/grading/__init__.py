"""Set homework and grade it: `assign`, then `intake`, `execute`, `store` and `report`."""
