/* The first step of a square root: a(z) = even(z)^2 + z odd(z)^2. */
#ifndef MC_FIELD_GF2_SPLIT_H
#define MC_FIELD_GF2_SPLIT_H

#include "field/word.h"

/* Moves the even bits to the lower half, and the odd bits to the upper. */
MC_INLINE mc_word mc_gf2_unshuffle(mc_word word)
{
#define MC_EXCHANGE_(mask, distance)                                                               \
    moved = (mc_word)((word ^ word >> (distance)) & (mc_word)(mask));                              \
    word = (mc_word)(word ^ moved ^ moved << (distance));
    mc_word moved;
    MC_EXCHANGE_(0x22222222ul, 1)
    MC_EXCHANGE_(0x0c0c0c0cul, 2)
#if MC_WORD_BITS > 8
    MC_EXCHANGE_(0x00f000f0ul, 4)
#endif
#if MC_WORD_BITS > 16
    MC_EXCHANGE_(0x0000ff00ul, 8)
#endif
    return word;
}

/* Each half gets (words + 1) / 2 words. */
MC_INLINE void mc_gf2_split(mc_word *even, mc_word *odd, const mc_word *a, size_t words)
{
    const unsigned half = MC_WORD_BITS / 2;
    const mc_word lower = (mc_word)(((mc_word)1 << half) - 1u);
    for (size_t i = 0; i < words; i += 2) {
        mc_word first = mc_gf2_unshuffle(a[i]);
        mc_word second = i + 1 < words ? mc_gf2_unshuffle(a[i + 1]) : 0;
        *even++ = (mc_word)((first & lower) | second << half);
        *odd++ = (mc_word)(first >> half | (second & ~lower));
    }
}

#endif
