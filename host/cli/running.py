"""The `run` command: an operation on the user's own input."""

import dataclasses
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from motecrypt.cli import options, output
from motecrypt.flow.errors import InputError, RejectedError

if TYPE_CHECKING:
    from motecrypt.sim.runner import Result
    from motecrypt.sw.catalog.operations import Operation

commands = typer.Typer()

Inputs = Mapping[str, bytes]
Runner = Callable[[Sequence[Inputs]], Sequence["Result"]]

BATCH_LIMIT = 64 << 20
# The lines that go to the target at once: few where it is simulated, so that results keep coming.
_HOST_LINES, _SIMULATED_LINES = 256, 16


@commands.command()
def run(
    operation_name: options.Operation,
    assignments: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME=HEX...", help="Inputs; with --batch, each line's defaults."),
    ] = None,
    params: options.ParamSet = None,
    target_name: options.Target = "host",
    batch: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="JSON Lines of {NAME: HEX}; - is standard input."),
    ] = None,
    hash_name: options.Hash = "sha256",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
    as_json: options.Json = False,
) -> None:
    """Run one operation on your own input."""
    from motecrypt.sim import runner
    from motecrypt.sw.catalog import operations

    operation = operations.get(operation_name)
    param_set, for_cores = operation.choose(params, options.parameters(parameters))
    target, choices = options.target_and_options(target_name, None, flash, ram, hash_name)
    choices = dataclasses.replace(choices, core_parameters=for_cores)

    def run_all(inputs: Sequence[Inputs]) -> Sequence[runner.Result]:
        return runner.run(target, operation, param_set, inputs, choices) if inputs else []

    if batch is None:
        _run_one(operation, assignments or [], run_all, as_json)
    else:
        defaults = _read_assignments(operation, assignments or [])
        step = _SIMULATED_LINES if target.simulator or target.remote else _HOST_LINES
        _run_batch(operation, defaults, _read_lines(batch), run_all, step)


def _run_one(
    operation: "Operation", assignments: Sequence[str], run_all: Runner, as_json: bool
) -> None:
    from motecrypt.sim.runner import Result

    try:
        inputs = _read_assignments(operation, assignments)
    except InputError as error:
        result = Result("invalid", str(error))
    else:
        with output.progress(f"Running {operation.name}"):
            (result,) = run_all([inputs])

    if as_json:
        output.as_json(_describe(result))
    elif result.status == "ok":
        values = [(name, value.hex()) for name, value in result.outputs.items()]
        output.fields([("status", result.status), *values, *_costs(result).items()])
    if result.status == "rejected":
        raise RejectedError(f"rejected: {result.reason}")
    if result.status == "invalid":
        raise InputError(f"invalid: {result.reason}")


def _run_batch(
    operation: "Operation",
    defaults: Inputs,
    lines: Sequence[tuple[int, str]],
    run_all: Runner,
    step: int,
) -> None:
    from motecrypt.sim.runner import Result

    invalid = 0
    starts = range(0, len(lines), step)
    with output.progress(f"Running {operation.name}", len(starts), streaming=True) as advance:
        for start in starts:
            readable: dict[int, Inputs] = {}
            results: dict[int, Result] = {}
            for number, line in lines[start : start + step]:
                try:
                    readable[number] = {**defaults, **_read_line(operation, line)}
                except InputError as error:
                    results[number] = Result("invalid", f"line {number}: {error}")
            results.update(zip(readable, run_all(list(readable.values())), strict=True))
            for _, result in sorted(results.items()):
                invalid += result.status == "invalid"
                output.as_json(_describe(result), one_line=True)
            sys.stdout.flush()
            advance("")
    if invalid:
        output.say(f"{invalid} of {len(lines)} lines were invalid; each result gives its reason")


def _costs(result: "Result") -> dict[str, int | None]:
    return {
        "cycles": result.cycles,
        "instructions": result.instructions,
        "stack_bytes": result.stack_bytes,
    }


def _describe(result: "Result") -> dict[str, object]:
    outputs = {name: value.hex() for name, value in result.outputs.items()}
    return {
        "status": result.status,
        "reason": result.reason,
        "outputs": outputs if result.status == "ok" else None,
        **_costs(result),
    }


def _read_assignments(operation: "Operation", assignments: Sequence[str]) -> Inputs:
    pairs = []
    for position, assignment in enumerate(assignments, 1):
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"input {position} is not NAME=HEX; quote hex that has spaces")
        pairs.append((name, value))
    return _read_pairs(operation, pairs)


def _read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    from motecrypt.keys import files, text

    with files.about(path), files.open_input(path) as stream:
        data = stream.read(BATCH_LIMIT + 1)
        if len(data) > BATCH_LIMIT:
            raise files.ContentError(f"a batch may have up to {BATCH_LIMIT >> 20} MiB; split it")
        content = text.decode(data)
        lines = [
            (number, line) for number, line in enumerate(content.split("\n"), 1) if line.strip()
        ]
        whole = _read_json(content)
        if isinstance(whole, list) or (whole is not None and len(lines) > 1):
            raise files.ContentError(
                "it is one JSON document, and a batch has an object on each line; "
                "`jq -c '.[]'` turns an array into that"
            )
    if not lines:
        output.say("The batch is empty.")
    return lines


def _read_json(text: str) -> object:
    """An object comes as a tuple of pairs, so that a name given twice is seen. Not JSON is None."""
    try:
        return json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        return None


def _read_line(operation: "Operation", line: str) -> Inputs:
    pairs = _read_json(line)
    if not isinstance(pairs, tuple):
        raise InputError('it is not one JSON object, of the form {"NAME": "HEX"}')
    return _read_pairs(operation, [(name, value) for name, value in pairs if value is not None])


def _read_pairs(operation: "Operation", pairs: Iterable[tuple[str, object]]) -> Inputs:
    from motecrypt.keys import text

    inputs = {}
    for name, value in pairs:
        field = operation.input(name.strip())
        if field.name in inputs:
            raise InputError(f"{field.name} is given twice")
        if not isinstance(value, str):
            raise InputError(f"{field.name} must be hex in quotes")
        inputs[field.name] = text.from_hex(field.name, value, integer=field.integer)
    return inputs
