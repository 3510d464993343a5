/* Asks for the next loop to be written out, where there are registers and flash for it. */
#ifndef MC_CORE_UNROLL_H
#define MC_CORE_UNROLL_H

#include "mc_config.h"

#if MC_WORD_BITS == 32 && !defined(__OPTIMIZE_SIZE__) && defined(__GNUC__) && __GNUC__ >= 8
#define MC_PRAGMA(text) _Pragma(#text)
#define MC_UNROLL(turns) MC_PRAGMA(GCC unroll turns)
#else
#define MC_UNROLL(turns)
#endif

#endif
