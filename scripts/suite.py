"""Makes the shipped position suite from games that the brain plays against itself.

Usage: python3 scripts/suite.py FOLDER_OF_THE_PROGRAMS > examples/suite.sgf

The solver's checker has accepted the proof of every win, and of every loss that a wrong defence leads to.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NODES = 20_000
# A problem that a search of this many nodes solves tells no engines apart.
GLANCE_NODES = 100
SHORTEST_WIN = 7
GAMES = 1200
# The rule and the size, and how many attacks, only defences and foul traps to take.
WANTED = [
    ("freestyle", 20, 35, 15, 0),
    ("freestyle", 15, 35, 15, 0),
    ("standard", 15, 35, 15, 0),
    ("caro", 15, 30, 10, 0),
    ("renju", 15, 45, 25, 40),
]
KINDS = ["attack", "only defence", "foul trap"]


@dataclass
class Problem:
    kind: str
    moves: list[str]
    answer: str


class Analyst:
    """The batch mode, for one rule and size."""

    def __init__(self, programs: Path, rule: str, size: int) -> None:
        command = [
            str(programs / "fivefold"),
            "analyze",
            "--batch",
            "--memory-mb=64",
            f"--rule={rule}",
            f"--size={size}",
        ]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, task: str, moves: list[str], **fields: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(
            json.dumps({"task": task, "moves": moves, **fields}),
            file=self.process.stdin,
            flush=True,
        )
        answer: dict[str, Any] = json.loads(self.process.stdout.readline())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer

    def win(self, moves: list[str], nodes: int = NODES) -> list[str]:
        """The main line of a win for the side to move, or nothing."""
        answer = self.ask("solve", moves, nodes=nodes)
        return list(answer["line"]) if answer["result"] == "win" else []

    def glance(self, moves: list[str]) -> str:
        return str(self.ask("analyze", moves, nodes=GLANCE_NODES, lines=1)["lines"][0]["move"])

    def attack(self, moves: list[str], line: list[str]) -> Problem | None:
        """The win as a problem, if it is long enough and the obvious move does not win too."""
        if len(line) < SHORTEST_WIN - 1:
            return None
        if self.ask("referee", moves + line)["ending"] in (
            "double_three",
            "double_four",
            "overline",
        ):
            return Problem("foul trap", moves, line[0])
        obvious = self.glance(moves)
        if (
            obvious == line[0]
            or self.ask("solve", [*moves, obvious], nodes=NODES)["result"] == "loss"
        ):
            return None
        return Problem("attack", moves, line[0])

    def defence(self, moves: list[str]) -> Problem | None:
        """The position as a problem, if a threat stands and every move but one loses."""
        threat = self.win([*moves, "--"], NODES // 20)
        if len(threat) < 3:
            return None
        holding = []
        # The points of the threat are the likeliest defences, so a second one shows soon.
        for move in sorted(
            self.ask("referee", moves)["legal"], key=lambda move: move not in threat
        ):
            if not self.win([*moves, move]):
                holding.append(move)
                if len(holding) > 1:
                    return None
        return Problem("only defence", moves, holding[0]) if holding else None


def won_games(programs: Path, rule: str, size: int) -> Iterator[list[str]]:
    """Games that ended in a five, played a few at a time as they are needed."""
    brain = str(programs / "pbrain-fivefold")
    engines = ["--engine", brain, "nodes=1500", "--engine", brain, "nodes=1000"]
    with tempfile.TemporaryDirectory() as folder:
        for played in range(0, GAMES, 40):
            options = [
                f"--rule={rule}",
                f"--size={size}",
                f"--games={played + 40}",
                "--draw-after=70",
                "--concurrency=1",
            ]
            command = [str(programs / "fivefold"), "match", *engines, *options, f"--out={folder}"]
            subprocess.run(command, check=True, capture_output=True)
            for line in (Path(folder) / "results.jsonl").read_text().splitlines()[1 + played :]:
                game = json.loads(line)
                if game["reason"] == "five":
                    yield "".join(f" {c}" if c.isalpha() else c for c in game["moves"]).split()


def problems_of(analyst: Analyst, game: list[str], wanted: dict[str, int]) -> Iterator[Problem]:
    """At most one win and one defence, from where the winner's proved win begins."""
    count, win = len(game) - 1, None
    is_white = len(game) % 2 == 0
    if not (wanted["attack"] or wanted["only defence"] or is_white):
        return
    while count > 6 and (line := analyst.win(game[: count - 2])):
        count -= 2
        problem = analyst.attack(game[:count], line)
        if problem and wanted[problem.kind] and (win is None or problem.kind >= win.kind):
            win = problem
    if win:
        yield win
    if wanted["only defence"] and (problem := analyst.defence(game[: count - 1])):
        yield problem


def sgf(problem: Problem, name: str, rule: str, size: int) -> str:
    def points(moves: list[str]) -> str:
        return "".join(f"[{move[0]}{chr(ord('a') + int(move[1:]) - 1)}]" for move in moves)

    side = "BW"[len(problem.moves) % 2]
    stones = f"AB{points(problem.moves[::2])}AW{points(problem.moves[1::2])}"
    return f"(;FF[4]GM[4]SZ[{size}]RU[{rule}]GN[{name}]{stones}PL[{side}];{side}{points([problem.answer])})"


def main(programs: Path) -> None:
    for rule, size, *counts in WANTED:
        analyst, wanted = Analyst(programs, rule, size), dict(zip(KINDS, counts, strict=True))
        seen = set()
        for game in won_games(programs, rule, size):
            for problem in problems_of(analyst, game, wanted):
                position = (frozenset(problem.moves[::2]), frozenset(problem.moves[1::2]))
                if position not in seen:
                    seen.add(position)
                    wanted[problem.kind] -= 1
                    print(sgf(problem, f"{rule}{size} {problem.kind}", rule, size), flush=True)
            if not any(wanted.values()):
                break
        analyst.process.communicate()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
