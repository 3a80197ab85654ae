"""The figures of the manual's pages. Each function yields the lines of one section."""

import gzip
import json
import lzma
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from .bench import OPENINGS, ROOT, Bench, Command, Run, Unavailable, heading, row


def verbatim(run: Run) -> str:
    return f"```text\n{run.output.rstrip()}\n```"


def megabytes(path: Path) -> str:
    return f"{path.stat().st_size / 1e6:,.0f} MB"


def search(bench: Bench) -> Iterator[str]:
    """Search speed"""
    command: Command = [
        bench.program("fivefold"),
        "bench",
        *(["--depth=4"] if bench.is_trial else []),
    ]
    yield f"`fivefold bench`:\n\n{verbatim(bench.run(command))}\n"
    yield f"With `--threads 2`:\n\n{verbatim(bench.run([*command, '--threads=2']))}\n"
    if " avx2 " in Path("/proc/cpuinfo").read_text():
        yield f"With `FIVEFOLD_SIMD=avx2`:\n\n{verbatim(bench.run(command, FIVEFOLD_SIMD='avx2'))}"


def brain(bench: Bench) -> Iterator[str]:
    """The brain's delays and memory"""
    timing = bench.program("examples/brain_timing")
    yield verbatim(bench.run([timing, bench.program("pbrain-fivefold")]))


def batch(bench: Bench) -> Iterator[str]:
    """Many small requests in the batch mode"""
    openings = bench.fivefold("convert", OPENINGS, "--to=moves").output.split()
    command: Command = [
        bench.program("fivefold"),
        "analyze",
        "--batch",
        "--rule=renju",
        "--nodes=2000",
    ]
    yield from heading("Openings at 2,000 nodes", "Time", "Peak memory")
    pipe, environment, done = subprocess.PIPE, bench.environment(), 0
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        assert process.stdin and process.stdout
        start = time.perf_counter()
        for count in bench.scaled(1000), bench.scaled(10_000):
            for index in range(done, count):
                request = {"moves": openings[index % len(openings)], "lines": 1}
                print(json.dumps(request), file=process.stdin, flush=True)
                if '"lines"' not in (answer := process.stdout.readline()):
                    raise subprocess.SubprocessError(answer)
            status, done = Path(f"/proc/{process.pid}/status").read_text(), count
            peak = re.findall(r"VmHWM:\s*(.*)", status)[0]
            yield row(f"{count:,}", f"{time.perf_counter() - start:.1f} s", peak)


def solved(bench: Bench, table: str, *options: str) -> str:
    lines = bench.data(table).read_text(encoding="utf-8").splitlines(keepends=True)
    command: Command = [sys.executable, ROOT / "scripts/puzzles/measure.py", "/dev/stdin", *options]
    command += ["--fivefold", bench.program("fivefold")]
    return verbatim(bench.run(command, "".join(lines[:3] if bench.is_trial else lines)))


def puzzles(bench: Bench) -> Iterator[str]:
    """Proofs"""
    run = bench.fivefold("solve", "h8a1", f"--time-ms={bench.scaled(30_000)}", "--json")
    yield f"`solve h8a1`: {json.loads(run.output)['result']} in {run.seconds:.1f} s.\n"
    yield "Wins proved within a second each, in each symmetry:\n"
    yield solved(bench, "puzzles.tsv", "--symmetries", *"01234567")
    yield "\nWins by fours whose shortest win is settled within a second each:\n"
    yield solved(bench, "puzzles.tsv", "--shortest", "--kind=vcf")


def hard_problems(bench: Bench) -> Iterator[str]:
    """Hard problems"""
    for seconds in bench.scaled(10), bench.scaled(60):
        yield f"Within {seconds} s each:\n"
        yield solved(bench, "hard-problems.tsv", f"--seconds={seconds}") + "\n"


def library(bench: Bench) -> Iterator[str]:
    """A large RenLib library"""
    source = bench.scratch / "source.lib"
    if bench.is_trial:
        shutil.copyfile(bench.data("libraries/Gans-111016.lib"), source)
    else:
        with (
            lzma.open(bench.data("libraries/opening-I8-2.lib.xz")) as packed,
            source.open("wb") as to,
        ):
            shutil.copyfileobj(packed, to)
    yield from heading(f"From {megabytes(source)}", "Time", "Peak memory", "Result")
    for label, command, out in [
        ("`.lib` to `.lib`", "convert source.lib --to lib --out", "copy.lib"),
        ("`.lib` to SGF", "convert source.lib --to sgf --out", "tree.sgf"),
        ("That SGF to `.lib`", "convert tree.sgf --to lib --out", "back.lib"),
        ("`.lib` to all its lines", "convert source.lib --to moves --all-lines --out", "lines.txt"),
        ("`book import`", "book import source.lib --book", "library.book"),
    ]:
        run = bench.fivefold(*command.split(), out)
        yield row(
            label, f"{run.seconds:.1f} s", f"{run.peak_mb:.0f} MB", megabytes(bench.scratch / out)
        )
    yield f"\nAll that this book knows of a position's moves takes {look_up_ms(bench):.2f} ms."


def look_up_ms(bench: Bench) -> float:
    """The mean for `yxquerydatabaseall`, over positions on random lines of the library."""
    chance, queries = random.Random(0), []
    with (bench.scratch / "lines.txt").open("rb") as lines:
        for _ in range(1000):
            lines.seek(chance.randrange(lines.seek(0, 2) * 9 // 10))
            lines.readline()
            moves = re.findall(r"([a-o])(\d+)", lines.readline().decode())
            points = [f"{ord(x) - 97},{int(y) - 1}\n" for x, y in moves]
            queries.append(f"yxquerydatabaseall\n{''.join(points[: chance.randint(1, 20)])}done\n")
    start = "yxshowinfo\nSTART 15\nINFO rule 4\nINFO usedatabase 1\nyxsetdatabase\nlibrary.book\n"
    program = bench.program("pbrain-fivefold")
    idle, busy = bench.run([program], start), bench.run([program], start + "".join(queries))
    if busy.output.count("DATABASE DONE") != len(queries):
        raise subprocess.SubprocessError(f"the brain says {busy.output[:200]!r}")
    return (busy.seconds - idle.seconds) * 1000 / len(queries)


def preparation(bench: Bench) -> Iterator[str]:
    """Swap tables and the review of a tournament"""
    yield from heading("`swaps` on two threads", "Time", "Black's chance with 1 offer", "With 8")
    for name in "Kagetsu", "Hogetsu", "Suisei", "Yusei", "Zuisei":
        limit = ["--nodes=500"] if bench.is_trial else []
        run = bench.fivefold("swaps", name, "--threads=2", "--json", *limit)
        chances = [f"{it['winning_chance']:.0%}" for it in json.loads(run.output)["by_offers"]]
        yield row(name, f"{run.seconds:.0f} s", chances[0], chances[-1])

    brain, games = bench.program("pbrain-fivefold"), bench.scaled(100)
    engines = ["--engine", str(brain), "nodes=300", "--engine", str(brain), "nodes=600"]
    bench.fivefold("match", *engines, "--rule=renju", f"--games={games}", "--out=match")
    times = []
    for threads in 1, 2:
        options = ["--all-games", "--nodes=10000", f"--threads={threads}"]
        # Each run has a folder of its own, or it would resume the other's work.
        journal = str(bench.scratch / f"journal-{threads}")
        command: Command = [bench.program("fivefold"), "analyze", "match", *options]
        times.append(bench.run(command, FIVEFOLD_CACHE=journal).seconds)
    yield (
        f"\n`analyze --all-games --nodes 10000` takes {times[0]:.0f} s for {games} games on one"
        f" thread, and {times[1] / times[0]:.2f} of that on two."
    )


def tools(bench: Bench) -> Iterator[str]:
    """The match runner, the rating list and Ataxx"""
    yield from heading("What", "Figure")
    mock, games = bench.program("examples/mock_brain"), bench.scaled(2000)
    engines = [f"--engine={mock}"] * 2
    run = bench.fivefold("match", *engines, "--concurrency=1", f"--games={games}", "--out=match")
    records = (path.read_text() for path in (bench.scratch / "match").rglob("*.sgf"))
    moves = sum(len(re.findall(r";[BW]\[", record)) for record in records)
    yield row(f"A move between mock brains, of {moves:,}", f"{run.seconds * 1000 / moves:.2f} ms")

    chance, games = random.Random(0), bench.scaled(100_000)
    with (bench.scratch / "games.sgf").open("w") as file:
        for _ in range(games):
            black, white = chance.sample(range(20), 2)
            winner = "B" if chance.random() < 1 / (1 + 10 ** ((white - black) / 10)) else "W"
            points = [a + b for a in "abcdefghijklmno" for b in "abcdefghijklmno"]
            line = ";B[{}];W[{}];B[{}];W[{}]".format(*chance.sample(points, 4))
            print(f"(;SZ[15]PB[e{black}]PW[e{white}]RE[{winner}+R]{line})", file=file)
    run = bench.fivefold("rate", "games.sgf", "--anchor=e0=0", "--pgn=games.pgn")
    yield row(f"`rate` on {games:,} games among 20 engines", f"{run.seconds:.1f} s")

    depth = "5" if bench.is_trial else "7"
    run = bench.run([bench.program("fivefold-ataxx"), "perft", depth])
    yield row(f"Ataxx's perft {depth}", f"{run.seconds:.2f} s")


def site(bench: Bench) -> Iterator[str]:
    """The static site"""
    if not bench.site:
        raise Unavailable("--site")
    files = [path for path in bench.site.rglob("*") if not path.name.endswith(".d.ts")]
    sizes = {path: len(gzip.compress(path.read_bytes())) for path in files if path.is_file()}
    catalogues = [size for path, size in sizes.items() if path.suffix == ".ftl"]
    size = sum(sizes.values()) - sum(catalogues) + max(catalogues)
    yield f"The download is {size / 1e6:.2f} MB with gzip, with the largest of the languages."


def server(bench: Bench) -> Iterator[str]:
    """The server's echo of a move"""
    if bench.programs.name != "release":
        raise Unavailable("the release build")
    manifest = f"--manifest-path={ROOT / 'Cargo.toml'}"
    yield verbatim(bench.run(["cargo", "bench", manifest, "--bench=play", "--", "echo"]))


def gomoku(bench: Bench) -> Iterator[str]:
    """The proof that Black wins gomoku"""
    start = ["h8h9i8g8j10i10j9l5"] if bench.is_trial else []
    # An hour is several times what it should take.
    options = ["--winner=black", "--threads=2", "--time-ms=3600000", "--book=gomoku.book"]
    run = bench.fivefold("book", "prove", *start, *options)
    size = megabytes(bench.scratch / "gomoku.book")
    yield f"`book prove` on two threads took {run.seconds:.0f} s, and the book has {size}.\n"
    yield verbatim(run)
    run = bench.fivefold("book", "check", "--threads=2", "--book=gomoku.book")
    yield f"\n`book check` took {run.seconds:.0f} s.\n\n{verbatim(run)}"
