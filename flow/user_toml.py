"""Reads a TOML file that a user wrote, into a model that names each mistake."""

import codecs
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError

from motecrypt.flow.errors import InputError, unknown_name

MAX_BYTES = 1 << 20
VERSION_KEY = "format_version"


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it must be one line, with no control characters")
    return text


Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=64),
    AfterValidator(_printable),
]
Model = TypeVar("Model", bound=Table)


def read(path: Path, kind: str, version: int) -> dict[str, Any]:
    """The keys of a file of this version. `kind` names what it should be, for errors."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES >> 20} MB, too large for a {kind}")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").rstrip("\x1a")
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not TOML, as a {kind} is: {str(error)[:120]}") from None
    if (found := keys.pop(VERSION_KEY, None)) is None:
        raise InputError(f"{path}: a {kind} begins with `{VERSION_KEY} = {version}`")
    if found != version:
        raise InputError(f"{path}: this motecrypt reads only `{VERSION_KEY} = {version}`")
    return keys


def fill(model: type[Model], keys: object, within: str = "") -> Model:
    """`within` is the table's own name. The error leaves out the file's."""
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        # A mistyped key also shows as a missing one, which would hide the cause.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _explain(model, first, within) from None


def _explain(model: type[Table], error: Mapping[str, Any], within: str) -> InputError:
    key = ".".join(str(part) for part in (within, *error["loc"][:1]) if part)[:80]
    if error["type"] == "extra_forbidden":
        return unknown_name(
            f"key of {within}" if within else "key", error["loc"][0], model.model_fields
        )
    if error["type"] == "missing":
        return InputError(f"{key} is missing")
    if error["type"] == "model_type":
        return InputError(f"{key} must be a table")
    cause = error["msg"].removeprefix("Value error, ")
    return InputError(f"{key}: {cause[0].lower()}{cause[1:]}")
