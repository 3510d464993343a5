"""The MSP430's assembly files."""

from collections.abc import Iterable

from motecrypt.sw.arch.msp430 import (
    division,
    field,
    lazy,
    looped,
    looped_comba,
    methods,
    multiplier,
    shaped,
    shift_and_add,
)
from motecrypt.sw.arch.msp430.assembler import function, length, routine
from motecrypt.sw.catalog import params

_ANY = "mc_msp430_any"
_PAIRING_FIELDS = ("bn254", "mnt4_160", "mnt6_160", "mnt6_d159")


def source(routines: Iterable[str]) -> str:
    """A file that is empty on other CPUs."""
    body = "\n".join(routines)
    return f"""\
/* Generated from sw/arch/msp430. */
#include "mc_config.h"

#if MC_ASSEMBLY && defined(__MSP430__)
{multiplier.DEFINITIONS}
{body}
#endif
"""


def _by_multiplier(present: list[str], absent: list[str]) -> list[str]:
    return ["#if MC_MULTIPLIER_BITS > 0", *present, "#else", *absent, "#endif"]


def _any_length() -> list[str]:
    transform = function("mc_msp430_transform", division.transform())
    return [
        *_by_multiplier([*looped_comba.routines(_ANY), transform], shift_and_add.routines(_ANY)),
        function(f"{_ANY}_add", looped.add()),
        function(f"{_ANY}_sub", looped.sub()),
        function(f"{_ANY}_copy", looped.copy()),
        function(f"{_ANY}_copy_if", looped.copy_if()),
    ]


def _shaped_field(name: str, p: int) -> list[str]:
    without_multiplier = [
        routine(f"{name}_mul", field.through_scratch(name, [f"call #{_ANY}_product"])),
        routine(f"{name}_sqr", shift_and_add.square_by(f"{name}_mul")),
    ]
    return [
        *_by_multiplier(field.multiplications(name, length(p)), without_multiplier),
        field.reduction(name, shaped.REDUCTIONS[p]()),
        *field.linear_kernels(name, p),
    ]


def _pairing_field(name: str, curve: params.PairingCurve) -> list[str]:
    # A tower of degree 12 seldom squares in the base field.
    return _by_multiplier(lazy.kernels(name, curve.p, own_square=curve.d * curve.e < 12), [])


def files() -> dict[str, str]:
    curves = [curve for curve in params.of_kind(params.PrimeCurve) if curve.p in shaped.REDUCTIONS]
    made = {f"{_ANY}.S": source(_any_length()), "mc_msp430_methods.h": methods.descriptors(curves)}
    for curve in curves:
        name = f"mc_msp430_{curve.name}"
        made[f"{name}.S"] = source(_shaped_field(name, curve.p))
        made[f"{name}_methods.S"] = source(_by_multiplier(methods.routines(curve), []))
        made[f"mc_fp_{curve.name}_general.c"] = methods.general_field(curve)
    for pairing in params.of_kind(params.PairingCurve):
        if pairing.name in _PAIRING_FIELDS:
            name = f"mc_msp430_{pairing.name}"
            made[f"{name}.S"] = source(_pairing_field(name, pairing))
    return made
