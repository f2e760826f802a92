"""Set homework and grade it: `assign`, then `intake`, `execute` and `report`."""
