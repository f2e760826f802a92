"""Run one notebook in a confined process, and judge what comes out of it."""
