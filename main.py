"""Start rrpoll from a checkout: `python main.py …` is the same as `rrpoll …`."""

import sys

from rrpoll.cli import main

if __name__ == "__main__":
    sys.exit(main())
