/*
 * Pairings, and their groups G1, G2 and GT, each of prime order r. docs/pairings.md specifies them.
 *
 * A scalar is a big-endian integer in 1..r-1. A point may come in any form, and is fully validated;
 * an output's length chooses its form. Any input may be secret. An output may overlap an input,
 * unless either is a table.
 */
#ifndef MC_PAIRING_H
#define MC_PAIRING_H

#include "mc_core.h"
#include "mc_pairing_work.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mc_pairing_curve mc_pairing_curve;

/* The levels are estimates. Those under 100 are for comparison only. */
extern const mc_pairing_curve mc_bls12_381; /* 120-bit security */
extern const mc_pairing_curve mc_bn254;     /* 100-bit security */
extern const mc_pairing_curve mc_cheng1;    /* 100-bit security */
extern const mc_pairing_curve mc_cheng2;    /* 100-bit security */
extern const mc_pairing_curve mc_cheng3;    /* 100-bit security */
extern const mc_pairing_curve mc_cheng4;    /* 100-bit security */
extern const mc_pairing_curve mc_cheng5;    /* 100-bit security */
extern const mc_pairing_curve mc_cheng6;    /* 100-bit security */
extern const mc_pairing_curve mc_alt_bn128; /* 100-bit security */
extern const mc_pairing_curve mc_ss512;     /* 80-bit security */
extern const mc_pairing_curve mc_ss700;     /* 80-bit security */
extern const mc_pairing_curve mc_mnt6_160;  /* 70-bit security */
extern const mc_pairing_curve mc_mnt6_d159; /* 70-bit security */
extern const mc_pairing_curve mc_ss384;     /* 66-bit security */
extern const mc_pairing_curve mc_mnt4_160;  /* 64-bit security */
extern const mc_pairing_curve mc_ss318;     /* 64-bit security */
extern const mc_pairing_curve mc_bn53;      /* 25-bit security */

/* TinyPBC's curve over GF(2^271), in two bases whose points and keys do not mix. It is broken. */
extern const mc_pairing_curve mc_eta271_pentanomial; /* 50-bit security */
extern const mc_pairing_curve mc_eta271_trinomial;   /* 50-bit security */

typedef enum { MC_G1 = 1, MC_G2 = 2 } mc_pairing_group;

/* Exact lengths. The short form of BLS12-381 and the eta curves is a byte below the compressed. */
size_t mc_pairing_scalar_bytes(const mc_pairing_curve *curve);
size_t mc_pairing_point_bytes(const mc_pairing_curve *curve, mc_pairing_group group);
size_t mc_pairing_compressed_bytes(const mc_pairing_curve *curve, mc_pairing_group group);
size_t mc_pairing_gt_bytes(const mc_pairing_curve *curve);
size_t mc_pairing_table_bytes(const mc_pairing_curve *curve);

/* Workspace for any call here, on a curve that is named like bls12_381. */
#define MC_WORK_PAIRING_ON(curve) MC_PAIRING_##curve##_

/* The optimal ate pairing on BN and BLS12 curves, eta-T on its own, and else Tate's. */
MC_MUST_USE mc_status mc_pairing(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *gt,
                                 size_t gt_len, const uint8_t *p, size_t p_len, const uint8_t *q,
                                 size_t q_len);

/* For BN curves. Each gives another power of that pairing, so peers must agree on one. */
MC_MUST_USE mc_status mc_pairing_r_ate(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *gt,
                                       size_t gt_len, const uint8_t *p, size_t p_len,
                                       const uint8_t *q, size_t q_len);
MC_MUST_USE mc_status mc_pairing_xate(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *gt,
                                      size_t gt_len, const uint8_t *p, size_t p_len,
                                      const uint8_t *q, size_t q_len);

typedef struct {
    const uint8_t *p;
    size_t p_len;
    const uint8_t *q;
    size_t q_len;
} mc_pair;

/* The product of any number of pairings, with one final exponentiation. It may be 1. */
MC_MUST_USE mc_status mc_pairing_product(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *gt,
                                         size_t gt_len, const mc_pair *pairs, size_t count);

/* The group whose point can be prepared: G2 on BN and BLS12 curves, and G1 on the others. */
mc_pairing_group mc_pairing_fixed_group(const mc_pairing_curve *curve);

/*
 * For prime curves. A table is as secret as its point. It is a cache and no storage format: it
 * cannot be validated, and another version of the library may lay it out differently.
 */
MC_MUST_USE mc_status mc_pairing_prepare(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *table,
                                         size_t table_len, const uint8_t *fixed, size_t fixed_len);

/* mc_pairing of the table's point and one of the other group. */
MC_MUST_USE mc_status mc_pairing_prepared(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *gt,
                                          size_t gt_len, const uint8_t *table, size_t table_len,
                                          const uint8_t *point, size_t point_len);

/* k times a point, or with NULL and 0 times the generator. */
MC_MUST_USE mc_status mc_pairing_mul(mc_ctx *ctx, const mc_pairing_curve *curve,
                                     mc_pairing_group group, uint8_t *out, size_t out_len,
                                     const uint8_t *k, size_t k_len, const uint8_t *point,
                                     size_t point_len);

/* An element of GT, other than 1, to the power k. */
MC_MUST_USE mc_status mc_pairing_pow(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *out,
                                     size_t out_len, const uint8_t *k, size_t k_len,
                                     const uint8_t *gt, size_t gt_len);

/* Validates a point, and writes it again. */
MC_MUST_USE mc_status mc_pairing_convert(mc_ctx *ctx, const mc_pairing_curve *curve,
                                         mc_pairing_group group, uint8_t *out, size_t out_len,
                                         const uint8_t *point, size_t point_len);

/* RFC 9380's hash_to_curve. The domain separation tag `dst` must not be empty. */
MC_MUST_USE mc_status mc_pairing_hash(mc_ctx *ctx, const mc_pairing_curve *curve,
                                      mc_pairing_group group, uint8_t *out, size_t out_len,
                                      const uint8_t *message, size_t message_len,
                                      const uint8_t *dst, size_t dst_len);

#ifdef __cplusplus
}
#endif

#endif
