/*
 * The product of a Hankel matrix and a vector, modulo 2^11 at least:
 * out[i] += t[i] * v[0] + t[i + 1] * v[1] + ... for i below `size`.
 */
#ifndef MC_NTRU_HANKEL_H
#define MC_NTRU_HANKEL_H

#include "ntru/ring.h"

/* Every entry, of out too, is at most this, so that two in a word can be added at once. */
#define MC_HANKEL_MASK 0x7fffu

typedef struct {
    mc_ctx *ctx;
    bool is_ternary; /* whether v's entries are all -1, 0 or 1, which some CPUs gain by */
} mc_hankel_job;

/*
 * `size` is a multiple of 64, up to 512. t and scratch have 2 * size entries. All four are aligned
 * like the workspace.
 */
void mc_hankel_product(const mc_hankel_job *job, uint16_t *out, const uint16_t *t,
                       const uint16_t *v, size_t size, uint16_t *scratch);

#endif
