"""A constant descriptor for each named field, in a file of its own."""

from motecrypt.sw.catalog import constants, params
from motecrypt.sw.catalog.params import PairingCurve, PrimeCurve, PrimeGroup
from motecrypt.sw.field import gf2_constants


def files() -> dict[str, str]:
    kinds = (PrimeCurve, PrimeGroup, PairingCurve)
    primes = {s.name: s.p for s in params.every() if isinstance(s, kinds)}
    declarations = "\n".join(f"extern const mc_fp_field mc_fp_{name};" for name in primes)
    header = f"""\
/* Generated from sw/params. */
#ifndef MC_FP_FIELDS_H
#define MC_FP_FIELDS_H

#include "field/fp.h"

{declarations}

#endif
"""
    preamble = (
        '/* Generated from sw/params. */\n#include "arch/kernels.h"\n#include "mc_fp_fields.h"\n\n'
    )
    fields = {
        f"mc_fp_{name}.c": preamble + constants.prime_field(name, p) for name, p in primes.items()
    }
    return {"mc_fp_fields.h": header, **fields, **gf2_constants.files()}
