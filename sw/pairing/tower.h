/*
 * GT's field, Fq[w] with w^d = xi, as a quadratic extension of its half: Fq for d = 2, and
 * Fq[v] with v = w^2 for d = 6. An element is its two halves, side by side.
 */
#ifndef MC_PAIRING_TOWER_H
#define MC_PAIRING_TOWER_H

#include "pairing/descriptor.h"

#define MC_TOWER_SPARES 6u

typedef struct mc_tower {
    mc_fq q;
    mc_pairing_curve curve;
    size_t half_step; /* between the handles of two halves */
    mc_fe xi;
    mc_fe s[MC_TOWER_SPARES]; /* temporaries in Fq, which the half's calls and the groups' overwrite
                               */
    mc_fe h[3];               /* temporary halves, which the mc_gt_ calls overwrite */
} mc_tower;

/* With `curve` set. Holds 9 degree + 5 elements of Fp, and three halves. */
void mc_tower_open(mc_tower *t, const mc_fp *f);

mc_add_xi_fn mc_tower_add_large_xi;

MC_INLINE void mc_tower_add_xi(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b)
{
    t->curve.add_xi(t, out, a, b);
}

void mc_half_add(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b);
void mc_half_sub(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b);
/* a + w^2 b. `out` is not b. */
void mc_half_add_shifted(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b);
void mc_half_mul(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b);
/* For d = 6: a (b0 + b1 v). */
void mc_half_mul_sparse(const mc_tower *t, mc_fe out, mc_fe a, mc_fe b0, mc_fe b1);
void mc_half_invert(const mc_tower *t, mc_fe out, mc_fe a);

MC_INLINE mc_fe mc_gt_upper(const mc_tower *t, mc_fe a)
{
    return mc_fe_plus(a, t->half_step);
}

/* The elements of Fq in one of GT's field. */
MC_INLINE size_t mc_gt_length(const mc_tower *t)
{
    return (size_t)2 * t->curve.half;
}

mc_fe mc_gt_new(const mc_tower *t);
void mc_gt_set_one(const mc_tower *t, mc_fe out);
void mc_gt_copy(const mc_tower *t, mc_fe out, mc_fe a);

/* Each replaces a. */
void mc_gt_mul(const mc_tower *t, mc_fe a, mc_fe b);
void mc_gt_sqr(const mc_tower *t, mc_fe a);
void mc_gt_conjugate(const mc_tower *t, mc_fe a);
/* Raises a to p, so many times. */
void mc_gt_frobenius(const mc_tower *t, mc_fe a, unsigned times);
/* For d = 6: the line y + x w + c w^3, or on an M twist c + x w^2 + y w^3. Overwrites x and y. */
void mc_gt_mul_line(const mc_tower *t, mc_fe a, mc_fe y, mc_fe x, mc_fe c);

/* The norm, in the half. `out` is none of the temporary halves but the last. */
void mc_gt_norm(const mc_tower *t, mc_fe out, mc_fe a);

/* The pairing of the generators, to a secret power k below r. Holds five more elements. */
void mc_gt_base_power(const mc_tower *t, mc_fe out, const uint8_t *k);

/* These are for an element that has been through the easy part of the final exponentiation. */
void mc_gt_cyclotomic_square(const mc_tower *t, mc_fe a);
/* For a public exponent. `out` is not the base. */
void mc_gt_cyclotomic_power(const mc_tower *t, mc_fe out, mc_fe base, const mc_digits *exponent);
void mc_gt_cyclotomic_divide(const mc_tower *t, mc_fe a, mc_fe b);

/* Raises a to exactly (p^k - 1)/r. Holds four more elements. */
void mc_gt_final_power(const mc_tower *t, mc_fe a);

#endif
