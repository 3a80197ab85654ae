"""The programs that are measured, and how one run of them is timed."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OPENINGS = ROOT / "src/tools/arena/openings/v2/renju15.txt"
Command = list[str | Path]


class Unavailable(Exception):
    """What a figure needs and this run lacks."""


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    # Linux counts this script's own 20 MB or so as the least that a child can have.
    peak_mb: float


@dataclass(frozen=True)
class Bench:
    programs: Path
    python: Path | None
    site: Path | None
    scratch: Path
    is_trial: bool

    def program(self, name: str) -> Path:
        """Such as `fivefold` or `examples/door`."""
        if not (self.programs / name).is_file():
            raise Unavailable(f"{self.programs / name}")
        return (self.programs / name).absolute()

    def data(self, name: str) -> Path:
        path = Path(os.environ.get("FIVEFOLD_DATA", ""), name)
        if not path.is_file():
            raise Unavailable(f"{name} of the public data, in FIVEFOLD_DATA")
        return path.absolute()

    def scaled(self, size: int) -> int:
        return max(1, size // 10) if self.is_trial else size

    def environment(self) -> dict[str, str]:
        """Without the user's own book, games and defaults."""
        kept = {name: text for name, text in os.environ.items() if not name.startswith("FIVEFOLD_")}
        return {**kept, "FIVEFOLD_GAMES": str(self.scratch / "games")}

    def run(self, command: Command, text: str = "", **variables: str) -> Run:
        """Times a whole process in the scratch folder. Its stderr is shown only if it fails."""
        with (
            tempfile.TemporaryFile("w+") as given,
            tempfile.TemporaryFile("w+") as output,
            tempfile.TemporaryFile("w+") as errors,
        ):
            given.write(text)
            given.seek(0)
            environment, start = self.environment() | variables, time.perf_counter()
            process = subprocess.Popen(
                command,
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=self.scratch,
                env=environment,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                raise subprocess.SubprocessError(f"{command[0]}: {errors.read()[-250:]}")
            return Run(output.read(), seconds, usage.ru_maxrss / 1024)

    def fivefold(self, *arguments: str | Path, text: str = "") -> Run:
        return self.run([self.program("fivefold"), *arguments], text)


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(*cells: str) -> Iterator[str]:
    yield row(*cells)
    yield "|" + "---|" * len(cells)
