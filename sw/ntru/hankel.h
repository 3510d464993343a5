/*
 * The product of a Hankel matrix and a vector, modulo 2^11 at least:
 * out[i] += t[i] * v[0] + t[i + 1] * v[1] + ... for i below `size`.
 */
#ifndef MC_NTRU_HANKEL_H
#define MC_NTRU_HANKEL_H

#include "ntru/ring.h"

/* Every entry, of out too, is at most this, so that two in a word can be added at once. */
#define MC_HANKEL_MASK 0x7fffu

/*
 * `size` is a multiple of 64. t and scratch have 2 * size entries. All four are aligned like the
 * workspace.
 */
void mc_hankel_product(mc_ctx *ctx, uint16_t *out, const uint16_t *t, const uint16_t *v,
                       size_t size, uint16_t *scratch);

#endif
