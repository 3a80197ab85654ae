"""The installed package. FIVEFOLD names the program that it is compared with."""

import _thread
import copy
import json
import os
import pickle
import re
import shutil
import subprocess
import tempfile
import threading
import typing
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import fivefold
import numpy

ROOT = Path(__file__).parents[3]
OPENINGS = ROOT / "src/tools/arena/openings/v1/renju15.txt"
FOUL_AT_H8 = "f8a1g8a3h6a5h7o1"
WON = "h8a1i8a3j8a5"
ENDLESS = 3_600_000


def batch(requests: list[dict]) -> list[dict]:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    command = [os.environ["FIVEFOLD"], "analyze", "--batch"]
    output = subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    return [timeless(json.loads(line)) for line in output.stdout.splitlines()]


def timeless(fields: dict) -> dict:
    return {k: v for k, v in fields.items() if k not in ("id", "time_ms", "nodes_per_second")}


class Answers(unittest.TestCase):
    def test_the_examples_of_the_docs_run(self) -> None:
        for page in ["README.md", "docs/python.md"]:
            text = (ROOT / page).read_text(encoding="utf-8")
            (example,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
            printed: list[object] = []
            exec(example, {"print": lambda *values, into=printed: into.extend(values)})  # noqa: S102
            self.assertRegex(printed[0], r"^[a-o]\d+$")

    def test_threads_get_the_answers_of_batch_mode_on_a_hundred_positions(self) -> None:
        records = fivefold.read(OPENINGS, rule="renju")[:100]
        with ThreadPoolExecutor(2) as pool:
            ours = list(pool.map(lambda record: fivefold.analyze(record, nodes=100), records))
        theirs = batch([{"moves": one.moves, "rule": "renju", "nodes": 100} for one in records])
        self.assertEqual([timeless(answer.to_dict()) for answer in ours], theirs)

    def test_each_task_has_the_fields_that_its_class_declares(self) -> None:
        analysis = fivefold.analyze("h8i9", nodes=100, static=True)
        review = fivefold.review(f"{WON}a9", nodes=100, sgf=True)
        ruling = fivefold.referee(FOUL_AT_H8, rule="renju")
        solution = fivefold.solve(WON, nodes=1000, sgf=True, shortest=True, all=True)
        last = review.moves[-1]
        self.assertEqual((solution.result, last.fault), ("win", "missed_win"))
        parts = [analysis.lines[0], analysis.candidates[0], last, last.better, ruling.fouls[0]]
        parts.append(fivefold.balance("h8", stones=2, nodes=100))
        for answer in [analysis, review, ruling, solution, fivefold.Engine().value("h8"), *parts]:
            # Only the command line names an outside engine.
            declared = typing.get_type_hints(type(answer)).keys() - {"engine"}
            self.assertEqual(vars(answer).keys(), declared)
            self.assertEqual(pickle.loads(pickle.dumps(answer)), answer)

    def test_an_engine_remembers_until_it_forgets(self) -> None:
        engine = fivefold.Engine()
        first, second = (engine.analyze("h8i9", depth=4).nodes for _ in range(2))
        engine.forget()
        self.assertLess(second, first)
        self.assertEqual(engine.analyze("h8i9", depth=4).nodes, first)

    def test_ctrl_c_and_stop_end_a_search_from_another_thread(self) -> None:
        engine = fivefold.Engine(table_mb=1)
        for search in [engine.analyze, engine.solve, engine.review]:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, _thread.interrupt_main).start()
                search("h8i9", time_ms=ENDLESS)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(engine.solve, "h8i9", time_ms=ENDLESS)
            while not running.done():
                engine.stop()
                threading.Event().wait(0.05)
        self.assertEqual(running.result().reason, "stopped")

    def test_bad_input_raises_with_its_cause(self) -> None:
        for kind, cause, call in [
            (fivefold.RecordError, "h8", lambda: fivefold.analyze("h8h8")),
            (fivefold.MoveError, "move 10", lambda: fivefold.Game(f"{WON}k8a7l8b1")),
            (fivefold.MoveError, "occupied", lambda: fivefold.Game("h8").play((7, 7))),
            (fivefold.MoveError, "off the", lambda: fivefold.Game().play("z1")),
            (fivefold.MoveError, "no move", lambda: fivefold.Game().undo()),
            (fivefold.Error, "unknown rule", lambda: fivefold.solve("h8", rule="go")),
            (fivefold.Error, "nodes", lambda: fivefold.analyze("h8", nodes=-1)),
            (fivefold.Error, "is over", lambda: fivefold.Engine().policy(f"{WON}k8a7l8")),
            (fivefold.Error, "missing.net", lambda: fivefold.Engine(network="missing.net")),
            (fivefold.RecordError, "LICENSE: line 1", lambda: fivefold.read(ROOT / "LICENSE")),
            (fivefold.RecordError, "200 games", lambda: fivefold.Game(OPENINGS)),
            (FileNotFoundError, "missing.sgf", lambda: fivefold.read("missing.sgf")),
            (TypeError, "'node'", lambda: fivefold.analyze("h8", node=5)),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(kind, cause):
                call()


class GamesAndRecords(unittest.TestCase):
    def test_a_foul_loses_and_can_be_taken_back(self) -> None:
        game = fivefold.Game(FOUL_AT_H8, rule="renju")
        twin = game.copy()
        self.assertEqual([foul.move for foul in game.fouls], ["h8"])
        self.assertNotIn("h8", game.legal)
        game.play("h8")
        self.assertEqual((game.result, twin.result), ("white", None))
        self.assertEqual((game.undo(), game.result), ("h8", None))
        game.play("--")
        self.assertEqual((game.side, game.undo(), game.side), ("white", "--", "black"))

    def test_a_set_up_game_keeps_its_moves_its_rows_and_its_size(self) -> None:
        game = fivefold.Game(black=["a1", (3, 0)], side="white", size=(9, 7), rows="bottom")
        game.play("b2")
        for same in [game, copy.deepcopy(game), fivefold.Game(game)]:
            self.assertEqual((same.moves, same.side, same.size), (["b2"], "black", (9, 7)))
            board = numpy.asarray(same.board)
            self.assertEqual([board[6, 0], board[0, 3], board[5, 1], board.sum()], [1, 1, 2, 4])
        self.assertNotIn("b2", fivefold.referee(game).legal)

    def test_odd_records_are_judged_as_at_the_other_doors(self) -> None:
        for case in json.loads((ROOT / "tests/game/odd_records.json").read_text()):
            with self.subTest(case["what"]):
                if "side" not in case:
                    with self.assertRaisesRegex(fivefold.Error, case.get("error", "game is over")):
                        fivefold.analyze(case["record"], nodes=1)
                else:
                    game = fivefold.Game(case["record"])
                    stones = numpy.count_nonzero(game.board)
                    self.assertEqual((game.side, stones), (case["side"], case["stones"]))
                    self.assertEqual(fivefold.analyze(game, nodes=1).side, case["side"])

    def test_a_path_names_the_game_in_its_file(self) -> None:
        path = ROOT / "tests/release/0.1/game.psq"
        self.assertEqual(fivefold.Game(path).moves, fivefold.read(path)[0].moves)

    def test_numpy_takes_the_policy_and_gives_points(self) -> None:
        game = fivefold.Game("a2a4b2b4c2c4d2e9", size=numpy.int64(9))
        policy = numpy.asarray(fivefold.Engine().policy(game))
        self.assertEqual((policy.shape, policy[1, 4], policy.sum()), ((9, 9), 1, 1))
        self.assertEqual(fivefold.analyze(game, nodes=numpy.int32(50)).move, "e2")
        game.play(numpy.argwhere(policy)[0][::-1])
        self.assertEqual(game.result, "black")

    def test_a_record_keeps_its_tree_and_is_drawn_with_its_names_as_text(self) -> None:
        (record,) = fivefold.parse("(;SZ[9]PB[<b>甲];B[ee]C[note](;W[ff])(;W[dd]))")
        record = pickle.loads(pickle.dumps(record))
        self.assertEqual((record.black, record.moves), ("<b>甲", ["e5", "f6"]))
        self.assertEqual(len(record.nodes), 4)
        self.assertEqual(fivefold.Game(record, after=1).moves, ["e5"])
        self.assertIn("<b>甲", "".join(ElementTree.fromstring(record._repr_svg_()).itertext()))
        with self.assertWarnsRegex(UserWarning, "variations"):
            self.assertEqual(record.convert("moves"), b"e5f6\n")

    def test_a_tournament_is_prepared_and_reviewed(self) -> None:
        table = fivefold.swaps("Zuisei g7", opening="rif", nodes=500)
        self.assertEqual((table.moves[0].declare, len(table.moves[0].fifths)), (2, 2))
        self.assertEqual(fivefold.analyze("h8", only=["a1"], nodes=50).move, "a1")
        games = fivefold.parse("(;PB[Ada];B[hh];W[hi];B[ih];W[ii];B[jh];W[ao];B[aa])" * 2)
        review = fivefold.Engine(threads=2).tournament(games, nodes=500, puzzles=True)
        self.assertEqual((review.games[1].black.name, review.players[0].games), ("Ada", 2))
        self.assertEqual(fivefold.sheet(review.puzzles).html.count(". Black to move.</b>"), 2)

    def test_an_engine_finds_the_games_of_its_book(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            book = shutil.copy(ROOT / "tests/release/af48a56/my.book", folder)
            engine = fivefold.Engine(book=book, remember=False)
            self.assertEqual(engine.games("h8").games[0].moves[0], "h8")
            self.assertEqual(engine.games("h8", from_=2020).total, 0)
