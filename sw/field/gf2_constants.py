"""Spells each binary field as C."""

from collections.abc import Iterable, Mapping

from motecrypt.sw.catalog.constants import word_array
from motecrypt.sw.field import gf2_polynomials
from motecrypt.sw.field.gf2_polynomials import Polynomial


def field_symbol(poly: int) -> str:
    return Polynomial(poly).symbol


def _terms(exponents: Iterable[int]) -> str:
    return " ".join(f"TERM(j, {exponent})" for exponent in exponents)


def field_file(f: Polynomial) -> str:
    if f.sparse_root_of_z:
        root = f"#define GF2_ROOT_TERMS(TERM, j) {_terms(f.sparse_root_of_z)}"
    else:
        root = word_array("root_of_z", f.m, f.root_of_z())
    return f"""\
/* Generated from sw/params: GF(2^{f.m}). */
#include "mc_gf2_fields.h"

#define GF2_NAME(suffix) {f.symbol}##suffix
#define GF2_M {f.m}
#define GF2_SECOND_TERM {f.lower[0]}
#define GF2_LOW_TERMS(TERM, j) {_terms(f.lower)}
#define GF2_PAIRS {int(gf2_polynomials.has_pairs(f))}
{root}
{word_array("trace_mask", f.m, f.trace_mask())}

#include "field/gf2_field.inc"
"""


def _header(sets: Mapping[str, Polynomial]) -> str:
    symbols = sorted({f.symbol for f in sets.values()})
    lines = [f"extern const mc_gf2_field {symbol}, {symbol}_karatsuba;" for symbol in symbols]
    lines += [f"#define mc_gf2_of_{name} {f.symbol}" for name, f in sets.items()]
    lines += [
        f"#define mc_gf2_karatsuba_of_{name} MC_GF2_BY_KARATSUBA({f.symbol})"
        for name, f in sets.items()
    ]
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
    fields = {f"{f.symbol}.c": field_file(f) for f in gf2_polynomials.every()}
    return {"mc_gf2_fields.h": _header(gf2_polynomials.by_set()), **fields}
