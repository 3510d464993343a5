"""Spells each binary field as C."""

from collections.abc import Iterable, Mapping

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


def _sparse_root_of_z(poly: int) -> list[int] | None:
    """If f = 1 + z g^2, then z = (z g)^2, whose root's exponents these are."""
    upper = _exponents(poly)[:-1]
    return [(e + 1) // 2 for e in upper] if all(e % 2 for e in upper) else None


def _root_of_z(poly: int) -> int:
    m, root = poly.bit_length() - 1, 2
    for _ in range(m - 1):
        root = int(f"{root:b}", 4)
        while root >> m:
            root ^= poly << root.bit_length() - 1 - m
    return root


def _terms(exponents: Iterable[int]) -> str:
    return " ".join(f"TERM(j, {exponent})" for exponent in exponents)


def _field_file(poly: int) -> str:
    m, *lower = _exponents(poly)
    if sparse := _sparse_root_of_z(poly):
        root, member = f"#define GF2_ROOT_TERMS(TERM, j) {_terms(sparse)}", ".sqrt = gf2_sqrt"
    else:
        root, member = word_array("root_of_z", m, _root_of_z(poly)), ".root_of_z = root_of_z"
    return f"""\
/* Generated from sw/params: GF(2^{m}). */
#include "mc_gf2_fields.h"

#define GF2_M {m}
#define GF2_SECOND_TERM {lower[0]}
#define GF2_LOW_TERMS(TERM, j) {_terms(lower)}
{root}
#include "field/gf2_kernels.inc"

{word_array("trace_mask", m, _trace_mask(poly))}

const mc_gf2_field {field_symbol(poly)} MC_ROM = {{
    .bits = GF2_M, .mul = gf2_mul, .sqr = gf2_sqr, .reduce = gf2_reduce,
    {member}, .trace_mask = trace_mask}};
"""


def _header(sets: Mapping[str, int]) -> str:
    symbols = {name: field_symbol(poly) for name, poly in sets.items()}
    lines = [f"extern const mc_gf2_field {symbol};" for symbol in sorted(set(symbols.values()))]
    lines += [f"#define mc_gf2_of_{name} {symbol}" for name, symbol in symbols.items()]
    body = "\n".join(lines)
    return f"""\
/* Generated from sw/params. */
#ifndef MC_GF2_FIELDS_H
#define MC_GF2_FIELDS_H

#include "field/gf2.h"

{body}

#endif
"""


def files() -> dict[str, str]:
    sets = {s.name: s.poly for s in params.every() if isinstance(s, BinaryCurve | EtaCurve)}
    fields = {f"{field_symbol(poly)}.c": _field_file(poly) for poly in set(sets.values())}
    return {"mc_gf2_fields.h": _header(sets), **fields}
