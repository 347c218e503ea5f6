"""The command line that every conformance run has. It is read on import.

python3 tests/conformance/NAME.py DATA [--rules FOLDER] [--binary PATH]
"""

import argparse
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
parser.add_argument("data", type=Path, help="the folder of public sets: see docs/performance.md")
parser.add_argument(
    "--rules",
    type=Path,
    metavar="FOLDER",
    help="another author's queens.sat, sudoku.sat and hitori.sat, to try beside the project's",
)
parser.add_argument(
    "--binary", type=Path, default=os.environ.get("TOKENSAT", ROOT / "target/release/tokensat")
)
arguments = parser.parse_args()
if not arguments.data.is_dir():
    parser.error(f"{arguments.data} is not a folder")

DATA: Path = arguments.data
OTHER_RULES: Path | None = arguments.rules
TOKENSAT: Path = arguments.binary
