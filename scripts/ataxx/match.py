"""Plays a UAI engine against another, or against python-ataxx's alpha-beta player.

python-ataxx is the client and the referee. Each opening is played with both colours.
"""

import argparse
import random
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Protocol

import ataxx
import ataxx.players
import ataxx.uai


class Player(Protocol):
    has_clock: bool

    def new_game(self) -> None: ...

    def choose(self, board: ataxx.Board, clocks: list[float], increment: int) -> str | None: ...

    def close(self) -> None: ...


class AlphaBeta:
    """python-ataxx's own player. It searches to a fixed depth, however long that takes."""

    has_clock = False

    def __init__(self, depth: int) -> None:
        self.depth = depth

    def new_game(self) -> None:
        pass

    def choose(self, board: ataxx.Board, clocks: list[float], increment: int) -> str:
        # It finds no move when all of them lose.
        best = ataxx.players.alphabeta(board, -999999, 999999, self.depth)
        return str(best or board.legal_moves()[0])

    def close(self) -> None:
        pass


class Uai(ataxx.uai.Engine):  # type: ignore[misc]
    """An engine behind python-ataxx's client."""

    has_clock = True

    def __init__(self, command: str, options: list[str]) -> None:
        self.counted = threading.Event()
        self.wanted_count = ""
        super().__init__(shlex.split(command))
        self.uai()
        for option in options:
            self.setoption(*option.split("=", 1))
        self.isready()

    def recv_line(self, line: str) -> None:
        if self.wanted_count in line.split():
            self.counted.set()
        super().recv_line(line)

    def new_game(self) -> None:
        self.uainewgame()
        self.isready()

    def choose(self, board: ataxx.Board, clocks: list[float], increment: int) -> str | None:
        self.position(board.get_fen())
        times = (int(clocks[0]), int(clocks[1]), increment, increment)
        best: str | None = self.go(times=times, maxwait=max(clocks) / 1000 + 5)[0]
        return best

    def time_perft(self, depth: int, count: str) -> float:
        """The seconds until the engine prints `count`, the right answer."""
        self.wanted_count = count
        self.position(ataxx.FEN_STARTPOS)
        started = time.perf_counter()
        self.perft(depth)
        if not self.counted.wait(120):
            sys.exit(f"the opponent did not count {count} at depth {depth}")
        return time.perf_counter() - started

    def close(self) -> None:
        self.client.stop.set()
        self.send_line("quit")
        self.client.kill()


def openings(seed: int) -> Iterator[str]:
    """Four random clones, on the standard board and on two with gaps."""
    rng = random.Random(seed)
    boards = [ataxx.FEN_STARTPOS, ataxx.FEN_STARTPOS, ataxx.FEN_4CORNERS, ataxx.FEN_4SIDES]
    while True:
        board = ataxx.Board(rng.choice(boards))
        for _ in range(4):
            board.makemove(rng.choice([move for move in board.legal_moves() if move.is_single()]))
        yield board.get_fen()


def play(players: list[Player], fen: str, clock: int, increment: int) -> tuple[float, str | None]:
    """Black's score, and the loser's fault if it forfeited."""
    board = ataxx.Board(fen)
    clocks = [float(clock)] * 2
    for player in players:
        player.new_game()
    while not board.gameover():
        side = board.turn
        started = time.perf_counter()
        reply = players[side].choose(board, clocks, increment)
        if players[side].has_clock:
            clocks[side] -= 1000 * (time.perf_counter() - started)
        if clocks[side] < 0:
            return float(side == ataxx.WHITE), "time loss"
        clocks[side] += increment
        move = next((move for move in board.legal_moves() if str(move) == reply), None)
        if move is None:
            return float(side == ataxx.WHITE), "illegal move"
        board.makemove(move)
    return {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}[board.result()], None


def compare_perft(engine: str, opponent: Uai, depth: int) -> None:
    started = time.perf_counter()
    command = [*shlex.split(engine), "perft", str(depth)]
    count = subprocess.check_output(command, text=True).split()[-1]
    ours = time.perf_counter() - started
    theirs = opponent.time_perft(depth, count)
    print(f"perft {depth} = {count}: engine {ours:.2f} s, opponent {theirs:.2f} s")


def summary(scores: list[float]) -> str:
    """Wins, losses, draws, and the score with its 95% interval."""
    mean = 100 * statistics.mean(scores)
    margin = 196 * statistics.pstdev(scores) / len(scores) ** 0.5
    return (
        f"+{scores.count(1)} -{scores.count(0)} ={scores.count(0.5)}, {mean:.1f}% +- {margin:.1f}"
    )


def run_match(engine: Player, opponent: Player, args: argparse.Namespace) -> bool:
    """Prints the result, and says whether the engine did as well as was asked."""
    scores: list[float] = []
    by_board: dict[str, list[float]] = {}
    faults: Counter[str] = Counter()
    fens = openings(args.seed)
    for game in range(args.games):
        if is_black := game % 2 == 0:
            fen = next(fens)
        players = [engine, opponent] if is_black else [opponent, engine]
        score, fault = play(players, fen, args.clock, args.increment)
        scores.append(score if is_black else 1 - score)
        by_board.setdefault("gaps" if "-" in fen else "no gaps", []).append(scores[-1])
        if fault:
            faults[f"{'opponent' if scores[-1] else 'engine'}: {fault}"] += 1
    for kind, part in sorted(by_board.items()):
        print(f"{kind}: {summary(part)}")
    print(f"all: {summary(scores)}, forfeits {dict(faults) or 'none'}")
    forfeited = any(fault.startswith("engine") for fault in faults)
    return 100 * statistics.mean(scores) >= args.at_least and not forfeited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the command of the engine to measure")
    parser.add_argument("--opponent", help="a UAI engine's command (default: alpha-beta player)")
    parser.add_argument("--option", action="append", default=[], help="the opponent's NAME=VALUE")
    parser.add_argument("--depth", type=int, default=2, help="of the alpha-beta player")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--clock", type=int, default=1000, help="milliseconds for the game")
    parser.add_argument("--increment", type=int, default=10, help="milliseconds for each move")
    parser.add_argument("--perft", type=int, help="also time both engines' perft at this depth")
    parser.add_argument("--at-least", type=float, default=0, help="fail below this percentage")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ExitStack() as stack:
        engine = stack.enter_context(closing(Uai(args.engine, [])))
        opponent: Player = AlphaBeta(args.depth)
        if args.opponent:
            opponent = rival = stack.enter_context(closing(Uai(args.opponent, args.option)))
            if args.perft:
                compare_perft(args.engine, rival, args.perft)
        passed = run_match(engine, opponent, args)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
