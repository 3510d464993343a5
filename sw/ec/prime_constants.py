"""Spells a prime curve as C, with tables for each value of MC_EC_TABLE_POINTS."""

from collections.abc import Iterable

from motecrypt.sw.catalog.constants import as_held, byte_array, word_array
from motecrypt.sw.catalog.params import PrimeCurve
from motecrypt.sw.ec.comb import Point
from motecrypt.sw.ec.curve_constants import descriptor
from motecrypt.sw.ec.prime_tables import best_comb, comb_points, odd_multiples
from motecrypt.sw.pairing.algebra import Field

_TABLE_POINTS = (8, 16, 32, 64)


def _point_array(name: str, curve: PrimeCurve, points: Iterable[Point]) -> str:
    held = (as_held(value, curve.p) for x, y in points for value in (x, 2 * y))
    return word_array(name, curve.bits, *held)


def combs(curve: PrimeCurve) -> str:
    """The array `comb`, of the generator's multiples."""
    return "\n".join(
        f"#if MC_EC_TABLE_POINTS == {points}\n"
        f"{_point_array('comb', curve, comb_points(curve, best_comb(curve, points)))}\n#endif"
        for points in _TABLE_POINTS
    )


def _tables(curve: PrimeCurve, points: int) -> str:
    comb = best_comb(curve, points)
    return f"""\
#if MC_EC_TABLE_POINTS == {points}
{_point_array("odd_multiples", curve, odd_multiples(curve, points))}
#define TABLES \\
    .comb = {{comb, {comb.teeth}, {comb.tables}, {comb.columns}}}, \\
    .odd_multiples = odd_multiples, .naf_width = {points.bit_length() + 1}
#endif"""


def is_usual(curve: PrimeCurve) -> bool:
    """Whether the library serves it without MC_EC_ANY_PRIME_."""
    return curve.a == curve.p - 3 and curve.p % 4 == 3


def _shape(curve: PrimeCurve) -> tuple[str, str]:
    """The arrays and the members that describe a, and square roots."""
    field = Field(curve.p, (0,))
    twos, odd = field.two_part()
    exponent = (curve.p + 1) // 4 if twos == 1 else odd // 2
    arrays = [byte_array("root_exponent", exponent.to_bytes(curve.field_bytes))]
    members = [".root_exponent = root_exponent"]
    if not is_usual(curve):
        members.append(f".twos = {twos}")
    if curve.a != curve.p - 3:
        arrays.append(word_array("a", curve.bits, as_held(curve.a, curve.p)))
        members.append(f".a = a, .a_is_zero = {int(curve.a == 0)}")
    if twos > 1:
        (unity,) = (field.non_square() ** odd).coefficients
        roots = (as_held(pow(unity, 1 << i, curve.p), curve.p) for i in range(twos - 1))
        arrays.append(word_array("roots_of_unity", curve.bits, *roots))
        members.append(".roots_of_unity = roots_of_unity")
    return "\n".join(arrays), ", ".join(members)


def files(curve: PrimeCurve) -> dict[str, str]:
    arrays, members = _shape(curve)
    tables = "\n".join(_tables(curve, points) for points in _TABLE_POINTS)
    text = f"""\
/* Generated from sw/params: {curve.name}. */
#include "ec/prime.h"
#include "mc_fp_fields.h"

{combs(curve)}
{tables}
{word_array("b", curve.bits, as_held(curve.b, curve.p))}
{arrays}
static const mc_prime_curve prime MC_ROM = {{
    .field = &mc_fp_{curve.name}, .b = b, {members}, TABLES}};
{descriptor(curve, ".prime = &prime")}"""
    return {f"{curve.c_symbol}.c": text}
