"""The package's types against those that are generated from the Rust source."""

import inspect
import re
import types
import typing
import unittest
from pathlib import Path

import fivefold
from fivefold._answers import Answer
from fivefold._request import Setting

SOURCE = (Path(__file__).parents[2] / "wasm/tasks.d.ts").read_text(encoding="utf-8")
WITHOUT_COMMENTS = re.sub(r"/\*.*?\*/", "", SOURCE, flags=re.DOTALL)
DECLARED = dict(re.findall(r"export type (\w+) = (.*?);\n", WITHOUT_COMMENTS, re.DOTALL))
PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", type(None): "null"}


def declared_fields(name: str) -> dict[str, str]:
    """The type of each field, with names such as `Colour` spelled out."""

    def spell_out(word: re.Match[str]) -> str:
        declaration = DECLARED.get(word[0], "{")
        return word[0] if declaration.startswith("{") else declaration

    parts = re.split(r"(\w+)\??: ", DECLARED[name])
    kinds = (re.sub(r"\w+", spell_out, kind.strip(" ,}\n")) for kind in parts[2::2])
    return dict(zip(parts[1::2], kinds, strict=True))


def as_typescript(kind: typing.Any) -> str:  # noqa: ANN401
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return " | ".join(f'"{word}"' for word in arguments)
    parts = [as_typescript(argument) for argument in arguments]
    if origin in (typing.Union, types.UnionType):
        return " | ".join(parts)
    if origin in (list, dict):
        return f"{'Array' if origin is list else 'Record'}<{', '.join(parts)}>"
    return PLAIN.get(kind) or kind.__name__


class Types(unittest.TestCase):
    def test_each_answer_has_the_declared_fields_and_types(self) -> None:
        classes = [kind for kind in vars(fivefold).values() if inspect.isclass(kind)]
        answers = {kind.__name__: kind for kind in classes if issubclass(kind, Answer)}
        objects = {name for name, declaration in DECLARED.items() if declaration.startswith("{")}
        self.assertEqual(answers.keys(), objects - {"Query"})
        for name, answer in answers.items():
            hints = typing.get_type_hints(answer)
            ours = {field: as_typescript(kind) for field, kind in hints.items()}
            self.assertEqual(ours, declared_fields(name), name)

    def test_each_task_is_a_method_and_each_field_of_a_request_a_keyword(self) -> None:
        keywords = {"task", "moves", *Setting.__optional_keys__}
        for task in re.findall(r"\w+", DECLARED["Task"]):
            parameters = inspect.signature(getattr(fivefold.Engine, task)).parameters.values()
            keywords |= {it.name.rstrip("_") for it in parameters if it.kind == it.KEYWORD_ONLY}
        self.assertEqual(keywords, declared_fields("Query").keys())
