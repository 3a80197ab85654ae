"""Compares legal moves, results, FEN and perft with python-ataxx on seeded random positions."""

import argparse
import random
import subprocess
import sys
from collections import Counter

import ataxx


def scattered_board(rng: random.Random) -> ataxx.Board:
    """Any mix of stones and gaps, which makes passes and finished games common."""
    weights = [rng.random() ** 3 + 1e-6 for _ in range(4)]
    rows = ["".join(rng.choices("xo-1", weights, k=7)) for _ in range(7)]
    clock = rng.choice([0, 0, 0, rng.randrange(100), rng.randrange(96, 102)])
    return ataxx.Board(f"{'/'.join(rows)} {rng.choice('xo')} {clock} {rng.randrange(1, 200)}")


def passing_board(rng: random.Random) -> ataxx.Board:
    """A position in which the side to move must pass."""
    while True:
        board = scattered_board(rng)
        if board.must_pass() and not board.gameover():
            return board


def played_board(rng: random.Random) -> ataxx.Board:
    """A position from a random game."""
    board = ataxx.Board(rng.choice([ataxx.FEN_STARTPOS, ataxx.FEN_4CORNERS, ataxx.FEN_4SIDES]))
    for _ in range(rng.randrange(200)):
        if moves := board.legal_moves():
            board.makemove(rng.choice(moves))
    return board


def expected_lines(board: ataxx.Board, depth: int) -> list[str]:
    """What `perft --divide` should print, sorted, with the last line cut to its count."""
    lines = [f"fen {board.get_fen()}", f"result {board.result()}"]
    total = 0
    for move in board.legal_moves():
        board.makemove(move)
        count = board.perft(depth - 1)
        board.undo()
        lines.append(f"move {move} {count}")
        total += count
    return sorted([*lines, str(total)])


def actual_lines(engine: str, fen: str, depth: int) -> list[str]:
    command = [engine, "perft", str(depth), "--divide", "--fen", fen]
    *lines, last = subprocess.check_output(command, text=True).splitlines()
    return sorted([*lines, last.split()[-1]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    makers = [passing_board] + [played_board] * 3 + [scattered_board] * 6
    seen: Counter[str] = Counter()
    for index in range(args.positions):
        board = makers[index % len(makers)](rng)
        fen = board.get_fen()
        expected = expected_lines(board, args.depth)
        actual = actual_lines(args.engine, fen, args.depth)
        if actual != expected:
            sys.exit(f"{fen}: these lines differ: {sorted(set(actual) ^ set(expected))}")
        seen["with gaps"] += "-" in fen
        seen["passes"] += board.must_pass() and not board.gameover()
        seen["finished"] += board.gameover()
    kinds = ", ".join(f"{count} {kind}" for kind, count in seen.items())
    print(f"{args.positions} positions agree to depth {args.depth}: {kinds}")


if __name__ == "__main__":
    main()
