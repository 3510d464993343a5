"""Every binary field's kernels, in one file of assembly for each family of CPUs."""

from collections.abc import Iterable, Iterator

from motecrypt.sw.arch.binary import arm, arm_comb, avr, avr_comb, msp430, msp430_comb
from motecrypt.sw.field import gf2_polynomials

_AVR_CALLS = """\
#ifdef __AVR_HAVE_JMP_CALL__
#define XCALL call
#else
#define XCALL rcall
#endif
"""


def _avr() -> Iterator[str]:
    yield from (_AVR_CALLS, *avr.tables())
    for f in gf2_polynomials.every():
        yield from (*avr.kernels(f), *avr_comb.kernels(f))


def _msp430() -> Iterator[str]:
    yield from msp430.tables()
    for f in gf2_polynomials.every():
        yield from (*msp430.kernels(f), *msp430_comb.kernels(f))


def _arm() -> Iterator[str]:
    yield "    .syntax unified\n"
    for isa in arm.Isa:
        yield f"#{isa.value}\n    {'.arm' if isa is arm.Isa.ARM else '.thumb'}\n"
        for f in gf2_polynomials.every():
            yield from (*arm.kernels(isa, f), *arm_comb.kernels(isa, f))
    yield "#endif\n"


def _file(macro: str, parts: Iterable[str]) -> str:
    return f"""\
/* Generated from sw/arch/binary. */
#include "mc_config.h"

#if MC_GF2_ASSEMBLY_ && defined({macro})
{"".join(parts)}#endif
"""


def files() -> dict[str, str]:
    return {
        "mc_gf2_avr.S": _file("__AVR__", _avr()),
        "mc_gf2_msp430.S": _file("__MSP430__", _msp430()),
        "mc_gf2_arm.S": _file("__arm__", _arm()),
    }
