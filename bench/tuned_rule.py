"""What the rule `tuned` costs DPLL beside the classic rules, on formulas that it was not tuned on.

    cargo build --release && python3 bench/tuned_rule.py [FOLDER] [--retune]

Exits with 1 if it takes over 0.6 of MOMS's decisions on some size of random 3-SAT, if another
classic rule takes fewer than MOMS there, or if tuning again gives a rule that decides otherwise.
"""

import argparse
import json
import math
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import DATA_HELP, TOKENSAT, print_table, run

TUNING = ("--vars", 80, "--rounds", 30, "--seed", 1)
"""The flags of `lab tune` that gave the weights."""
SEED = 2
SIZES = ((100, 1000), (150, 400), (200, 100))
"""Variables, and how many formulas."""
AIM = 0.6
DECISIONS_ALLOWED = 50_000


def lab(*args: object) -> Any:
    result = run([TOKENSAT, "lab", *map(str, args), "--json"], timeout=3600)
    if result.code not in (0, 3):
        sys.exit(f"failed: lab {args}")
    return json.loads(result.stdout)


def written(estimate: dict[str, float]) -> str:
    return "{value:.2f} ({low:.2f} to {high:.2f})".format(**estimate)


def cpu_seconds(rule: str, flags: list[object]) -> float:
    """Of a process with this rule alone: unlike elapsed time, it is steady on a busy machine."""
    return run([TOKENSAT, "lab", "compare", "--rules", rule, *map(str, flags)]).cpu_seconds


def row(formulas: str, found: Any, flags: list[object]) -> list[object]:
    """The last rule against the first."""
    first, tuned = found["rules"][0], found["rules"][-1]
    if not first["unfinished"] and not tuned["unfinished"]:
        runs = [trial["runs"] for trial in found["trials"]]
        ratios = [max(it[-1]["decisions"], 1) / max(it[0]["decisions"], 1) for it in runs]
        assert math.isclose(statistics.geometric_mean(ratios), tuned["geometric_ratio"]["value"])
    return [
        formulas,
        f"`{first['rule']}`",
        written(tuned["geometric_ratio"]),
        f"{tuned['wins']}, {tuned['losses']}",
        f"{tuned['unfinished']}, {first['unfinished']}",
        ", ".join(f"{cpu_seconds(it['rule'], flags):.2f}" for it in (tuned, first)),
    ]


def is_reproduced() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        rule = Path(folder) / "rule.json"
        lab("tune", *TUNING, "-o", rule)
        found = lab("compare", "--rules", f"tuned,{rule}", "--vars", 100, "--seed", SEED)
    return bool(found["rules"][1]["wins"] == found["rules"][1]["losses"] == 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="FOLDER", type=Path, nargs="?", help=DATA_HELP)
    parser.add_argument("--rule", default="tuned", help="a rule file to measure in its place")
    parser.add_argument("--retune", action="store_true", help="also repeat the tuning")
    args = parser.parse_args()

    rows, holds = [], True
    for variables, count in SIZES:
        # The other two fall further behind with size, and would take most of the time.
        classic = "moms,jw,dlis" if variables == SIZES[0][0] else "moms"
        flags: list[object] = ["--vars", variables, "--count", count, "--seed", SEED, "--jobs", 1]
        found = lab("compare", "--rules", f"{classic},{args.rule}", *flags)
        *others, tuned = (cost["geometric_ratio"]["value"] for cost in found["rules"])
        holds &= tuned <= AIM and min(others) >= 1
        rows.append(row(f"{count} random, {variables} variables", found, flags))
    if args.data:
        files = sorted((args.data / "cnf").glob("*.cnf"))
        uniform = [file for file in files if file.name.startswith(("uf", "uuf"))]
        structured = [file for file in files if file not in uniform]
        for kind, chosen, rivals in (
            ("random", uniform, ["moms"]),
            ("other", structured, ["moms", "jw"]),
        ):
            for rival in rivals:
                flags = ["--step-limit", DECISIONS_ALLOWED, "--jobs", 1, *chosen]
                found = lab("compare", "--rules", f"{rival},{args.rule}", *flags)
                title = f"SATLIB, {found['formulas']} of {len(chosen)} {kind}"
                rows.append(row(title, found, flags))
    header = ["Formulas", "Against", "Decisions", "Wins, losses", "Unfinished", "CPU seconds"]
    print_table(header, rows)
    if args.retune:
        is_same = is_reproduced()
        print(f"Tuning again gives {'the same' if is_same else 'OTHER'} runs.")
        holds &= is_same
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
