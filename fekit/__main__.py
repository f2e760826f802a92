"""Lets ``python -m fekit`` stand in for the ``fekit`` command."""

import sys

from fekit.cli import main

if __name__ == "__main__":
    sys.exit(main())
