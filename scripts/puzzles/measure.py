#!/usr/bin/env python3
"""Puts a table of forced wins to `fivefold solve`, and to other solvers for comparison.

The table has tab-separated columns id, rule, size, side, black and white.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

Points = list[tuple[int, int]]
RULE_NUMBERS = {"freestyle": 0, "standard": 1, "renju": 4, "caro-overline": 8, "caro": 9}


@dataclass(frozen=True)
class Puzzle:
    name: str
    rule: str
    size: int
    side: str
    black: Points
    white: Points

    def turned(self, symmetry: int) -> "Puzzle":
        """One of the eight mirrorings and rotations; 0 is the puzzle itself."""

        def image(x: int, y: int) -> tuple[int, int]:
            x = self.size - 1 - x if symmetry & 1 else x
            y = self.size - 1 - y if symmetry & 2 else y
            return (y, x) if symmetry & 4 else (x, y)

        black, white = ([image(*p) for p in stones] for stones in (self.black, self.white))
        return replace(self, black=black, white=white)


# Whether a program finds the win in so many seconds, or None if it cannot take the puzzle.
Solver = Callable[[Puzzle, float], bool | None]


def read_puzzles(path: Path, kind: str | None) -> list[Puzzle]:
    def points(text: str) -> Points:
        return [(int(x), int(y)) for x, y in (word.split(",") for word in text.split())]

    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Puzzle(
                r["id"],
                r["rule"],
                int(r["size"]),
                r["side"],
                points(r["black"]),
                points(r["white"]),
            )
            for r in csv.DictReader(file, delimiter="\t")
            if kind in (None, r.get("kind"))
        ]


def fivefold(program: str, puzzle: Puzzle, seconds: float, shortest: bool = False) -> bool:
    """The time is that of the whole process, from its start to its exit."""
    command = [program, "solve", "--json", f"--time-ms={round(seconds * 1000)}"]
    command += [f"--rule={puzzle.rule}", f"--size={puzzle.size}", f"--side={puzzle.side}"]
    command += ["--shortest"] if shortest else []
    for flag, stones in ("--black", puzzle.black), ("--white", puzzle.white):
        command += [flag, " ".join(f"{x},{y}" for x, y in stones)]
    start = time.monotonic()
    answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    in_time = time.monotonic() - start <= seconds
    if answer["result"] == "loss" or answer["reason"] == "rejected":
        print(f"{puzzle.name}: {answer}", file=sys.stderr)
    return bool(answer["result"] == "win" and in_time and answer["shortest"] == shortest)


def quintet(program: str, puzzle: Puzzle, seconds: float) -> bool | None:
    """Its `solve` example. The search for fours and the one for threats each get the full time."""
    if (puzzle.rule, puzzle.size) != ("renju", 15):
        return None
    lists = (",".join(f"{chr(65 + x)}{15 - y}" for x, y in s) for s in (puzzle.black, puzzle.white))
    position = ["o" if puzzle.side == "black" else "x", "/".join(lists)]
    for mode in "vcf", "vct_dfpns":
        command = [program, mode, "255", "3", *position]
        try:
            output = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            continue
        if b"Moves:" in output.stdout:
            return True
    return False


def rapfi(program: str, puzzle: Puzzle, seconds: float) -> bool | None:
    """Whether it announces a win. Its start-up is not counted."""
    first_to_move = puzzle.side == "black"
    if len(puzzle.black) - len(puzzle.white) != (0 if first_to_move else 1):
        return None
    stones = [*puzzle.black, *puzzle.white]
    stones[::2], stones[1::2] = puzzle.black, puzzle.white
    lines = [f"START {puzzle.size}", f"INFO rule {RULE_NUMBERS[puzzle.rule]}", "INFO thread_num 1"]
    lines += ["INFO timeout_match 0", f"INFO timeout_turn {round(seconds * 1000)}", "BOARD"]
    lines += [f"{x},{y},{1 + (n + len(stones)) % 2}" for n, (x, y) in enumerate(stones)]
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as brain:
        assert brain.stdin and brain.stdout
        print(*lines, "DONE", sep="\n", file=brain.stdin, flush=True)
        ends = (line for line in brain.stdout if re.search(r"\+M[\d*]|^\d+,\d+|^ERROR", line))
        end = next(ends, "ERROR")
        brain.kill()
    return None if end.startswith("ERROR") else "+M" in end


def measure(label: str, solver: Solver, puzzles: list[Puzzle], seconds: float) -> None:
    start = time.monotonic()
    results = [(puzzle.name, solver(puzzle, seconds)) for puzzle in puzzles]
    taken = [(name, result) for name, result in results if result is not None]
    missed = [name for name, result in taken if not result]
    count = f"{len(taken) - len(missed)} of {len(taken)} in {time.monotonic() - start:.1f} s"
    print(f"{label}: {count}; missed: {' '.join(missed) or 'none'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--fivefold", default="target/release/fivefold", metavar="PROGRAM")
    parser.add_argument("--quintet", metavar="PROGRAM", help="quintet's solve example")
    parser.add_argument("--rapfi", metavar="PROGRAM", help="pbrain-rapfi")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each puzzle")
    parser.add_argument("--symmetries", type=int, nargs="+", choices=range(8), default=[0])
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--kind", help="only the rows with this in the column kind, such as vcf")
    parser.add_argument("--shortest", action="store_true", help="fivefold must settle the length")
    args = parser.parse_args()
    puzzles = [
        p for p in read_puzzles(args.table, args.kind) if not args.only or p.name in args.only
    ]
    for symmetry in args.symmetries:
        turned = [puzzle.turned(symmetry) for puzzle in puzzles]
        for solver in fivefold, quintet, rapfi:
            if program := getattr(args, solver.__name__):
                label = f"{solver.__name__}, symmetry {symmetry}"
                options = {"shortest": args.shortest} if solver is fivefold else {}
                measure(label, partial(solver, program, **options), turned, args.seconds)


if __name__ == "__main__":
    main()
