"""Spells a binary curve and its field as C."""

from motecrypt.sw.catalog.constants import byte_array, word_array
from motecrypt.sw.catalog.params import BinaryCurve
from motecrypt.sw.ec.curve_constants import descriptor
from motecrypt.sw.field.gf2_constants import field_symbol


def _square_root(value: int, poly: int) -> int:
    m = poly.bit_length() - 1
    for _ in range(m - 1):
        value = int(f"{value:b}", 4)
        while value >> m:
            value ^= poly << (value.bit_length() - 1 - m)
    return value


def _frobenius(curve: BinaryCurve) -> str:
    mu = 1 if curve.a else -1
    power = (1, 0)
    for _ in range(curve.m - 1):
        power = (-2 * power[1], power[0] + mu * power[1])
    size = (max(map(abs, power)).bit_length() + 7) // 8
    arrays = [byte_array(f"tau{i}", abs(c).to_bytes(size, "big")) for i, c in enumerate(power)]
    inverse = ", ".join(f"{{tau{i}, {-1 if c < 0 else 1}}}" for i, c in enumerate(power))
    members = f".inverse = {{{inverse}}}, .magnitude_bytes = {size}, .mu = {mu}"
    return "\n".join([*arrays, f"static const mc_frobenius frobenius MC_ROM = {{{members}}};"])


def _curve_file(curve: BinaryCurve) -> str:
    # The subgroup check and the half-trace rest on these.
    if curve.cofactor != 2 or curve.m % 2 == 0:
        raise ValueError(f"{curve.name} needs cofactor 2 and an odd field size")
    elements = {"a": curve.a, "b": curve.b, "gx": curve.gx, "gy": curve.gy}
    elements["sqrt_b"] = _square_root(curve.b, curve.poly)
    names = {name: name for name in elements}
    for name in ("a", "b", "sqrt_b"):
        if elements[name] == 1:
            del elements[name]
            names[name] = "NULL"
    arrays = "\n".join(word_array(name, curve.m, value) for name, value in elements.items())
    if curve.b == 1 and curve.a in (0, 1):
        arrays += "\n" + _frobenius(curve)
        names["frobenius"] = "&frobenius"
    members = ", ".join(f".{member} = {array}" for member, array in names.items())
    field = field_symbol(curve.poly)
    return f"""\
/* Generated from sw/params: {curve.name}. */
#include "ec/binary.h"

extern const mc_gf2_field {field};

{arrays}
{descriptor(curve, f".binary = {{.field = &{field}, {members}}}")}"""


def files(curve: BinaryCurve) -> dict[str, str]:
    return {f"{curve.c_symbol}.c": _curve_file(curve)}
