"""The `tokensat` command."""

import signal
import sys

from . import _engine


def main() -> int:
    # The command installs its own handler, and only where it finds none.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.command(["tokensat", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
