"""Reads the planner's TOML files, and turns each fault into a message that names its field."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError

from motecrypt.flow import user_toml
from motecrypt.flow.errors import InputError, unknown_name
from motecrypt.plan.units import Kind

FORMAT_VERSION = 1
_LONGEST_TEXT = 300
_MOST_DIGITS, _MOST_LEVELS = 100, 8
_JOINERS = dict.fromkeys((0x200C, 0x200D))  # invisible, but some scripts and emoji need them


class Table(BaseModel):
    """A table of a file. A required field's description is an example of its value."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Within:
    """A kind of quantity, and the range beyond which it is absurd."""

    kind: Kind
    least: str
    most: str
    whole: bool = False

    def read(self, given: object) -> float:
        value = self.kind.read(given)
        if not self.kind.read(self.least) <= value <= self.kind.read(self.most):
            raise ValueError(f"is out of range; give from {self.least} to {self.most}")
        if self.whole and not value.is_integer():
            raise ValueError(f"is not whole; give {int(value)} or {int(value) + 1}")
        return int(value) if self.whole else value


def within(kind: Kind, least: str, most: str, *, whole: bool = False) -> PlainValidator:
    return PlainValidator(Within(kind, least, most, whole).read)


def text(given: object) -> str:
    if not isinstance(given, str):
        raise ValueError("is not text; put it in quotes")
    line = " ".join(given.split())
    is_printable = line.translate(_JOINERS).isprintable() and "\ufffd" not in line
    if not 0 < len(line) <= _LONGEST_TEXT or not is_printable:
        raise ValueError(f"must have 1 to {_LONGEST_TEXT} characters, all of them printable")
    return line


def one_of(*choices: str) -> PlainValidator:
    def read(given: object) -> str:
        if isinstance(given, str) and given.strip().lower() in choices:
            return given.strip().lower()
        raise ValueError("is unknown; choose from " + ", ".join(choices))

    return PlainValidator(read)


Text = Annotated[str, PlainValidator(text)]


def load(path: Path, kind: str) -> dict[str, Any]:
    keys = user_toml.read(path, kind, FORMAT_VERSION)
    _check_showable(keys, path, "", 0)
    return keys


def _check_showable(value: object, path: Path, place: str, level: int) -> None:
    """TOML allows numbers and depths that Python refuses to print, even in a message."""
    if level > _MOST_LEVELS:
        raise InputError(f"{path}: {place} is nested too deeply; give it a plain value")
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        raise InputError(f"{path}: {place} has over {_MOST_DIGITS} digits; give a smaller number")
    if isinstance(value, list):
        for each in value:
            _check_showable(each, path, place, level + 1)
    elif isinstance(value, dict):
        for key, each in value.items():
            name = key[:60] if key.isprintable() else repr(key[:60])
            _check_showable(each, path, f"{place}.{name}" if place else name, level + 1)


def validate(model: type[T], table: Mapping[str, Any], path: Path, prefix: str = "") -> T:
    """`prefix` is the table's place in the file, such as `devices.mine.`."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A mistyped key also leaves the right one missing, and says more.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key = str(fault["loc"][0]) if fault["loc"] else ""
    if fault["type"] == "extra_forbidden":
        problem = f"{prefix[:-1]}: " * bool(prefix) + str(
            unknown_name("key", key, model.model_fields)
        )
    elif fault["type"] == "missing":
        problem = f"{prefix}{key} is missing; add {key} = {model.model_fields[key].description}"
    else:
        reason = str(fault["ctx"]["error"]) if fault["type"] == "value_error" else "is not a table"
        problem = f"{prefix}{key} = {_spelled(table[key])} {reason}" if key else prefix + reason
    if "\ufffd" in problem:
        problem += "\nThe file is not UTF-8; save it as UTF-8."
    raise InputError(f"{path}: {problem}")


def _spelled(value: object) -> str:
    spelled = json.dumps(value, ensure_ascii=False, default=str)
    return spelled if len(spelled) <= 60 else spelled[:57] + "..."
