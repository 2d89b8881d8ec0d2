"""Measure jotto against its targets: python scripts/benchmark.py [PART ...]

Exits with 1 if a target is missed. The start-up parts need Linux or macOS.
"""

import argparse
import os
import platform
import sys
from importlib import import_module

PARTS = {
    "startup": ("startup", "measure"),
    "board": ("startup", "measure_board"),
    "history": ("startup", "measure_history"),
    "importing": ("importing", "measure"),
    "languages": ("languages", "measure"),
    "hunspell": ("hunspell", "measure"),
    "solver": ("solver", "measure"),
    "release": ("search", "measure_release"),
    "jobs": ("search", "measure_jobs"),
    "deduction": ("deduction", "measure"),
    "coaching": ("coaching", "measure"),
    "skills": ("solver", "measure_skills"),
    "together": ("together", "measure"),
    "homework": ("homework", "measure"),
    "site": ("site", "measure"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    missed = False
    for part in parts:
        module, function = PARTS[part]
        for what, figure, target, met in getattr(import_module(f"benchmarks.{module}"), function)():
            print(f"{'ok' if met else 'MISSED':6}  {what}: {figure} (target: {target})", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
