"""The file that replaces the C compression function of hash/sha256.c."""

from motecrypt.sw.arch.sha256 import arm, avr, msp430, thumb1


def files() -> dict[str, str]:
    return {
        "mc_sha256.S": f"""\
/* Generated from sw/arch/sha256. */
#include "arch/sha256/choice.h"

#if MC_SHA256_ASSEMBLY
#if defined(__AVR__)
{avr.source()}\
#elif defined(__MSP430__)
{msp430.source()}\
#elif defined(__arm__) && defined(__thumb2__)
{arm.source(thumb=True)}\
#elif defined(__arm__) && defined(__ARM_ARCH_ISA_ARM)
{arm.source(thumb=False)}\
#elif defined(__arm__)
{thumb1.source()}\
#endif
#endif
"""
    }
