"""`python -m betafite` is the same as the `betafite` command."""

import sys

from betafite.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
