"""Spells each binary field as C."""

from motecrypt.sw.catalog import params
from motecrypt.sw.catalog.constants import word_array
from motecrypt.sw.catalog.params import BinaryCurve, EtaCurve


def _exponents(poly: int) -> list[int]:
    return [exponent for exponent in reversed(range(poly.bit_length())) if poly >> exponent & 1]


def field_symbol(poly: int) -> str:
    return "mc_gf2_" + "_".join(map(str, _exponents(poly)[:-1]))


def _trace_mask(poly: int) -> int:
    """Bit i is the trace of z^i: the i-th power sum of the roots, by Newton's identities."""
    m, *lower = _exponents(poly)
    sums = [m & 1]
    for i in range(1, m):
        earlier = sum(sums[i - (m - exponent)] for exponent in lower if m - exponent < i)
        sums.append((earlier + i * (poly >> (m - i) & 1)) & 1)
    return sum(bit << i for i, bit in enumerate(sums))


def _field_file(poly: int) -> str:
    m, *lower = _exponents(poly)
    terms = " ".join(f"TERM(j, {exponent})" for exponent in lower)
    return f"""\
/* Generated from sw/params: GF(2^{m}). */
#define GF2_M {m}
#define GF2_SECOND_TERM {lower[0]}
#define GF2_LOW_TERMS(TERM, j) {terms}
#include "field/gf2_kernels.inc"

{word_array("trace_mask", m, _trace_mask(poly))}

extern const mc_gf2_field {field_symbol(poly)};
const mc_gf2_field {field_symbol(poly)} MC_ROM = {{
    .bits = GF2_M, .mul = gf2_mul, .sqr = gf2_sqr, .trace_mask = trace_mask}};
"""


def files() -> dict[str, str]:
    polys = {s.poly for s in params.every() if isinstance(s, BinaryCurve | EtaCurve)}
    return {f"{field_symbol(poly)}.c": _field_file(poly) for poly in polys}
