/* Whether SHA-256's compression function is the assembly that generate.py writes, or the C. */
#ifndef MC_ARCH_SHA256_CHOICE_H
#define MC_ARCH_SHA256_CHOICE_H

#include "mc_config.h"

#if defined(__AVR__) || defined(__MSP430__)
#define MC_SHA256_ASSEMBLY MC_ASSEMBLY
#elif defined(__arm__)
/* On XScale, it comes and goes with the binary fields' assembly. */
#define MC_SHA256_ASSEMBLY (MC_ASSEMBLY || MC_GF2_ASSEMBLY_)
#else
#define MC_SHA256_ASSEMBLY 0
#endif

#endif
