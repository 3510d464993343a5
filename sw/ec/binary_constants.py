"""Spells a binary curve and its field as C."""

from motecrypt.rtl.ecc163.field import BinaryField
from motecrypt.sw.catalog.constants import byte_array, word_array
from motecrypt.sw.catalog.params import BinaryCurve
from motecrypt.sw.ec import binary_tables
from motecrypt.sw.ec.curve_constants import descriptor
from motecrypt.sw.field.gf2_constants import field_symbol


def _square_root(value: int, poly: int) -> int:
    field = BinaryField(poly)
    for _ in range(field.degree - 1):
        value = field.square(value)
    return value


def _koblitz(curve: BinaryCurve) -> str:
    mu = 1 if curve.a else -1
    power = (1, 0)
    for _ in range(curve.m - 1):
        power = (-2 * power[1], power[0] + mu * power[1])
    size = (max(map(abs, power)).bit_length() + 7) // 8
    arrays = [byte_array(f"tau{i}", abs(c).to_bytes(size, "big")) for i, c in enumerate(power)]
    inverse = ", ".join(f"{{tau{i}, {-1 if c < 0 else 1}}}" for i, c in enumerate(power))
    frobenius = f".inverse = {{{inverse}}}, .magnitude_bytes = {size}, .mu = {mu}"
    members = f".frobenius = {{{frobenius}}}"
    if curve.cofactor == 4:
        runs = [*binary_tables.subtrace(curve), (0, 0, 0)]
        body = ", ".join(f"{{{low}, {high}, {count}}}" for low, high, count in runs)
        arrays.append(f"static const mc_bit_products subtrace[] MC_ROM = {{{body}}};")
        members += ", .subtrace = subtrace"
    return "\n".join([*arrays, f"static const mc_koblitz koblitz MC_ROM = {{{members}}};"])


def _points(curve: BinaryCurve) -> str:
    lines = ["#ifdef MC_EC_NO_BINARY_COMB", word_array("points", curve.m, curve.gx, curve.gy)]
    for teeth in binary_tables.TEETH:
        table = (value for point in binary_tables.comb_points(curve, teeth) for value in point)
        lines.append(f"#elif MC_BINARY_TEETH == {teeth}")
        lines.append(word_array("points", curve.m, curve.gx, curve.gy, *table))
    return "\n".join([*lines, "#endif"])


def _curve_file(curve: BinaryCurve) -> str:
    # The subgroup check and the half-trace rest on these.
    if curve.cofactor != (4 if (curve.a, curve.b) == (0, 1) else 2) or curve.m % 2 == 0:
        raise ValueError(f"{curve.name} needs odd m, and cofactor 2, or 4 with a = 0 and b = 1")
    constants = {"points": _points(curve)}
    if curve.a != 1:
        constants["a"] = word_array("a", curve.m, curve.a)
    if curve.b != 1:
        constants["b"] = word_array("b", curve.m, curve.b, _square_root(curve.b, curve.poly))
    members = ", ".join(f".{name} = {name}" for name in constants)
    arrays = "\n".join(constants.values())
    if curve.b == 1 and curve.a in (0, 1):
        arrays += "\n" + _koblitz(curve)
        members += ", .koblitz = &koblitz"
    field = field_symbol(curve.poly)
    return f"""\
/* Generated from sw/params: {curve.name}. */
#include "ec/binary.h"

extern const mc_gf2_field {field};

{arrays}
{descriptor(curve, f".binary = {{.field = &{field}, {members}}}")}"""


def files(curve: BinaryCurve) -> dict[str, str]:
    return {f"{curve.c_symbol}.c": _curve_file(curve)}
