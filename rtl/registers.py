"""A core's register description, and the C header and manual table that come from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Field:
    summary: str
    high: int
    low: int
    value: int | None

    @property
    def mask(self) -> int:
        return (2 << self.high) - (1 << self.low)


@dataclass(frozen=True)
class Choice:
    summary: str
    value: int


@dataclass(frozen=True)
class Register:
    """`offset` is in bytes. An operand spans `words` words, least significant first."""

    summary: str
    offset: int
    words: int
    access: str
    fields: Mapping[str, Field]
    values: Mapping[str, Choice]


def read_registers(entries: Mapping[str, Any]) -> dict[str, Register]:
    return {
        name: Register(
            summary=entry["summary"],
            offset=entry["offset"],
            words=entry.get("words", 1),
            access=entry["access"],
            fields={
                key: Field(field["summary"], field["bits"][0], field["bits"][1], field.get("value"))
                for key, field in entry.get("fields", {}).items()
            },
            values={key: Choice(**choice) for key, choice in entry.get("values", {}).items()},
        )
        for name, entry in entries.items()
    }


def c_header(core: str, registers: Mapping[str, Register]) -> str:
    """Defines `MC_<CORE>_<REGISTER>` as a byte offset, and its fields and values below that."""
    prefix = f"MC_{core.upper()}"
    lines = [f"/* Generated from rtl/{core}/core.toml. */"]
    lines += [f"#ifndef {prefix}_REGS_H", f"#define {prefix}_REGS_H"]
    for name, register in registers.items():
        stem = f"#define {prefix}_{name}"
        lines += ["", f"{stem} {register.offset:#x}u"]
        for key, field in register.fields.items():
            lines += [f"{stem}_{key}_MASK {field.mask:#x}ul", f"{stem}_{key}_SHIFT {field.low}"]
            if field.value is not None:
                lines.append(f"{stem}_{key}_VALUE {field.value:#x}ul")
        lines += [f"{stem}_{key} {choice.value:#x}ul" for key, choice in register.values.items()]
    return "\n".join([*lines, "", "#endif", ""])


def verilog_header(core: str, registers: Mapping[str, Register]) -> str:
    """The same macros as in C."""
    text = re.sub(r"\b0x(\w+?)ul?\b", r"32'h\1", c_header(core, registers))
    return text.replace("#", "`").replace("_REGS_H", "_REGS_VH")


def markdown_table(registers: Mapping[str, Register]) -> str:
    lines = ["| Offset | Register | Access | Meaning |", "|---|---|---|---|"]
    for name, register in registers.items():
        meaning = [register.summary]
        for key, field in register.fields.items():
            bits = (
                f"Bit {field.low}" if field.high == field.low else f"Bits {field.high}:{field.low}"
            )
            fixed = "" if field.value is None else f" = {field.value:#x}"
            meaning.append(f"{bits}, `{key}`{fixed}: {field.summary}.")
        for key, choice in register.values.items():
            meaning.append(f"{choice.value}, `{key}`: {choice.summary}.")
        cells = [f"`{register.offset:#05x}`", f"`{name}`", register.access, "<br>".join(meaning)]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines) + "\n"
