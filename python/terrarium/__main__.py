"""The `terrarium` command, window included."""

import signal
import sys

from . import _core


def main() -> int:
    # The program handles Ctrl-C itself, but only if nothing else does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(["terrarium", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
