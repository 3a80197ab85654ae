"""Each feature through each way in, against the plain Rust call in `examples/door.rs`.

A job is a JSON object: a `task`, with `games` and their `limits`, or with a RenLib `file`. Each
door does it in a new process. The command line and the batch mode are timed from start to exit,
and the others from their first call to their last answer.
"""

import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from .bench import Bench, Command, Unavailable, heading, row

Job = dict[str, Any]
HERE = Path(__file__).parent
RUNS = 5
NO_SUCH_CALL = "–"
CAUSES = """
The gaps above 1.3, or 2.2 for WebAssembly, have these causes:

- A process takes a few milliseconds to start, and the command line starts one for each proof.
- The server and the site open a study for each job. They search its line for the graph, and the
  server also stores it. The site copies each file into its worker and out again.
- WebAssembly's vectors are half as wide as AVX2's, and its code is optimised only while it runs."""
# Black wins by threes, in any place that is far enough from the edge.
WON = [(7, 7), (7, 8), (8, 7), (6, 7), (9, 9), (8, 9), (9, 8), (11, 4)]


def name(x: int, y: int) -> str:
    return f"{chr(97 + x)}{y + 1}"


def won_positions(count: int) -> list[str]:
    """Shifts and mirror images of one win, so that no door can have an answer ready."""
    shifts = [(dx, dy) for dx in (0, -1) for dy in (0, -1, -2)]
    lines = [[(x + dx, y + dy) for x, y in WON] for dx, dy in shifts]
    lines += [[(14 - x, y) for x, y in line] for line in lines]
    lines += [[(y, x) for x, y in line] for line in lines]
    return ["".join(name(*point) for point in line) for line in lines[:count]]


def even_game(bench: Bench, length: int) -> str:
    """A game that stays undecided, so that each of its positions takes a whole search."""
    moves = "h8"
    for _ in range(length - 1):
        answer = bench.fivefold("analyze", moves, "--balance=1", "--nodes=5000", "--json")
        moves += json.loads(answer.output)["move"]
    return moves


def library(bench: Bench, moves: int) -> str:
    """A RenLib file of random lines, each of ten moves."""
    chance = random.Random(moves)
    points = [name(x, y) for x in range(2, 13) for y in range(2, 13) if (x, y) != (7, 7)]
    lines = "".join("h8" + "".join(chance.sample(points, 9)) + "\n" for _ in range(moves // 8))
    bench.fivefold("convert", "-", "--to=lib", f"--out={moves}.lib", text=lines)
    return str(bench.scratch / f"{moves}.lib")


def jobs(bench: Bench) -> Iterator[tuple[str, Job]]:
    for nodes in bench.scaled(200_000), bench.scaled(2_000_000):
        job = {"task": "analyze", "games": ["h8i9j10"], "limits": {"nodes": nodes, "lines": 1}}
        yield f"Analysis, {nodes:,} nodes", job
    for count in bench.scaled(2), bench.scaled(20):
        job = {"task": "solve", "games": won_positions(count), "limits": {"time_ms": 60_000}}
        yield f"Proof, {count} wins", job
    games = {length: even_game(bench, length) for length in (5, 10 if bench.is_trial else 50)}
    for words, limits in ("20,000 nodes", {"nodes": 20_000}), ("50 ms", {"time_ms": 50}):
        for length, game in games.items():
            job = {"task": "review", "games": [game], "limits": limits}
            yield f"Review, {length} moves at {words}", job
    for task, words, moves in (
        ("convert", "RenLib to SGF", 100_000),
        ("book", "Book import", 10_000),
    ):
        for size in bench.scaled(moves), bench.scaled(10 * moves):
            yield f"{words}, {size:,} moves", {"task": task, "file": library(bench, size)}


def rust(bench: Bench, job: Job) -> float | None:
    return float(bench.run([bench.program("examples/door"), json.dumps(job)]).output)


def command_line(bench: Bench, job: Job) -> float | None:
    if job["task"] == "convert":
        return bench.fivefold("convert", job["file"], "--to=sgf").seconds
    if job["task"] == "book":
        return bench.fivefold("book", "import", job["file"], "--book=new.book").seconds
    command = ["analyze", "--review"] if job["task"] == "review" else [job["task"]]
    command += [f"--{field.replace('_', '-')}={value}" for field, value in job["limits"].items()]
    return sum(bench.fivefold(*command, game, "--json").seconds for game in job["games"])


def batch_mode(bench: Bench, job: Job) -> float | None:
    if "file" in job:
        return None
    requests = [{"task": job["task"], "moves": game, **job["limits"]} for game in job["games"]]
    run = bench.fivefold("analyze", "--batch", text="\n".join(map(json.dumps, requests)))
    if '"error"' in run.output:
        raise subprocess.SubprocessError(run.output)
    return run.seconds


def python(bench: Bench, job: Job) -> float | None:
    if job["task"] == "book":
        return None
    if not bench.python:
        raise Unavailable("--python")
    return float(bench.run([bench.python.absolute(), HERE / "door.py", json.dumps(job)]).output)


def in_node(bench: Bench, job: Job, place: str) -> float:
    if not shutil.which("node"):
        raise Unavailable("Node.js")
    command: Command = [
        "node",
        "--experimental-websocket",
        str(HERE / "door.mjs"),
        json.dumps(job),
        place,
    ]
    return float(bench.run(command).output)


def server(bench: Bench, job: Job) -> float | None:
    # Its review takes a time, and no count of nodes.
    if job["task"] == "review" and "nodes" in job["limits"]:
        return None
    command: Command = [bench.program("fivefold"), "serve", "--port=0"]
    command += ["--book=new.book"] if job["task"] == "book" else []
    options: dict[str, Any] = {"cwd": bench.scratch, "env": bench.environment(), "text": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            found = re.search(
                r"http://([^/\s]+)", process.stdout.readline() if process.stdout else ""
            )
            if not found:
                raise subprocess.SubprocessError("the server did not start")
            return in_node(bench, job, f"ws://{found[1]}/ws")
        finally:
            process.kill()


def web_assembly(bench: Bench, job: Job) -> float | None:
    if job["task"] == "book":
        return None
    if not bench.site:
        raise Unavailable("--site")
    # Node takes a folder's scripts for modules only if it says so.
    site = shutil.copytree(bench.site, bench.scratch / "site")
    (site / "package.json").write_text('{"type": "module"}')
    return in_node(bench, job, str(site))


DOORS: dict[str, Callable[[Bench, Job], float | None]] = {
    "Rust": rust,
    "Command line": command_line,
    "Batch mode": batch_mode,
    "Python": python,
    "Server": server,
    "WebAssembly": web_assembly,
}


def table(bench: Bench) -> Iterator[str]:
    """Each feature through each door"""
    runs = bench.scaled(RUNS)
    yield f"The best of {runs} run(s), with the doors taking turns, as a multiple of Rust's time."
    yield f"{NO_SUCH_CALL} marks a door that has no such call.\n"
    yield from heading("Job", *DOORS)
    for label, job in jobs(bench):
        times: dict[str, list[float]] = {door: [] for door in DOORS}
        cells = dict.fromkeys(DOORS, NO_SUCH_CALL)
        for door in [*DOORS] * runs:
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    seconds = DOORS[door](replace(bench, scratch=Path(scratch)), job)
                except Unavailable as lack:
                    if door == "Rust":
                        raise
                    cells[door], seconds = f"needs {lack}", None
            times[door] += [] if seconds is None else [seconds]
        plain = min(times["Rust"])
        cells |= {door: f"{min(found) / plain:.2f}" for door, found in times.items() if found}
        yield row(label, *(cells | {"Rust": f"{plain * 1000:,.0f} ms"}).values())
    yield CAUSES
