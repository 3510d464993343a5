"""Spells a prime curve as C, with tables for each value of MC_EC_TABLE_POINTS."""

from collections.abc import Iterable

from motecrypt.sw.catalog.constants import as_held, byte_array, word_array
from motecrypt.sw.catalog.params import PrimeCurve
from motecrypt.sw.ec.comb import Point
from motecrypt.sw.ec.curve_constants import descriptor
from motecrypt.sw.ec.prime_tables import best_comb, comb_points, odd_multiples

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


def files(curve: PrimeCurve) -> dict[str, str]:
    # Square roots are one power only then.
    if curve.p % 4 != 3:
        raise ValueError(f"{curve.name} needs a prime that is 3 modulo 4")
    tables = "\n".join(_tables(curve, points) for points in _TABLE_POINTS)
    text = f"""\
/* Generated from sw/params: {curve.name}. */
#include "ec/prime.h"
#include "mc_fp_fields.h"

{combs(curve)}
{tables}
{word_array("b", curve.bits, as_held(curve.b, curve.p))}
{byte_array("root_exponent", ((curve.p + 1) // 4).to_bytes(curve.field_bytes))}
static const mc_prime_curve prime MC_ROM = {{
    .field = &mc_fp_{curve.name}, .b = b, .root_exponent = root_exponent, TABLES}};
{descriptor(curve, ".prime = &prime")}"""
    return {f"{curve.c_symbol}.c": text}
