/* How the curves' MC_WORK_ sizes are made up. Names that end in an underscore are private. */
#ifndef MC_EC_WORK_H
#define MC_EC_WORK_H

#include "mc_work.h"

/* The largest field among the library's curves, or in a curve file. */
#ifdef MC_EC_LARGE_
#define MC_EC_MAX_BITS 521
#else
#define MC_EC_MAX_BITS 283
#endif

/* A whole call, on a workspace of any alignment. ec/curve.h lists the uses. */
#define MC_WORK_ON_(curve, use) (MC_ALIGNMENT_ - 1u + MC_CURVE_##curve##_(use))
#define MC_CURVE_sect163k1_(use) MC_BINARY_##use##_(163u)
#define MC_CURVE_sect163r2_(use) MC_BINARY_##use##_(163u)
#define MC_CURVE_sect233k1_(use) MC_BINARY_##use##_(233u)
#define MC_CURVE_sect233r1_(use) MC_BINARY_##use##_(233u)
#define MC_CURVE_sect283k1_(use) MC_BINARY_##use##_(283u)
#define MC_CURVE_sect283r1_(use) MC_BINARY_##use##_(283u)
#define MC_CURVE_sect131r1_(use) MC_BINARY_##use##_(131u)
#define MC_CURVE_gen139_(use) MC_BINARY_##use##_(139u)
#define MC_CURVE_gen151_(use) MC_BINARY_##use##_(151u)
#define MC_CURVE_secp160r1_(use) MC_PRIME_##use##_(160u)
#define MC_CURVE_secp256r1_(use) MC_PRIME_##use##_(256u)
#define MC_CURVE_any_(use) MC_MAX_(MC_CURVE_sect283k1_(use), MC_CURVE_secp256r1_(use))

/* The length of a coordinate. */
#define MC_FIELD_BYTES_ON_(curve) MC_CURVE_##curve##_(FIELD_BYTES)
#define MC_BINARY_FIELD_BYTES_(bits) MC_CEILING_(bits, 8u)
#define MC_PRIME_FIELD_BYTES_(bits) MC_CEILING_(bits, 8u)

/* Each is the most that one step allocates. */
#define MC_BLINDING_(bits) (sizeof(mc_hash_state) + MC_MAX_(32u, MC_SCALAR_(bits)))
#define MC_NONCE_ (sizeof(mc_hmac_state) + (size_t)2 * MC_HASH_MAX_BYTES)
#define MC_SIGNING_(bits, multiplication)                                                          \
    (2u * MC_SCALAR_(bits) + MC_MAX_(MC_NONCE_, 2u * MC_LIMBS_(bits) + (multiplication)))

#define MC_COLUMNS_(bits) MC_ALIGNED_((bits) / 2u + 6u)
#define MC_ELEMENTS_(count, bits) ((count)*MC_ELEMENT_(bits) + MC_GF2_SCRATCH_(bits))
#define MC_LADDER_(bits) MC_MAX_(MC_BLINDING_(bits), MC_ELEMENTS_(5u, bits))

/* An mc_gf2. */
#define MC_OPEN_GF2_ ((MC_GF2_ASSEMBLY_ ? 15u : 10u) * sizeof(void *))
#define MC_TWO_POINTS_AND_LADDER_(bits) (4u * MC_ELEMENT_(bits) + MC_LADDER_(bits))

#define MC_BINARY_POINT_VAR_(bits) (MC_OPEN_GF2_ + MC_ELEMENTS_(5u, bits))
#define MC_BINARY_BASE_(bits) (MC_OPEN_GF2_ + MC_TWO_POINTS_AND_LADDER_(bits))
#define MC_BINARY_MUL_(bits) (MC_SCALAR_(bits) + MC_BINARY_BASE_(bits))
#define MC_BINARY_MUL_TWO_(bits) (6u * MC_ELEMENT_(bits) + MC_BINARY_MUL_(bits))
#define MC_BINARY_SUM_VAR_(bits) (MC_OPEN_GF2_ + 2u * MC_COLUMNS_(bits) + MC_ELEMENTS_(22u, bits))
#define MC_BINARY_SIGN_(bits) (MC_OPEN_GF2_ + MC_SIGNING_(bits, MC_TWO_POINTS_AND_LADDER_(bits)))
#define MC_BINARY_VERIFY_VAR_(bits)                                                                \
    (MC_OPEN_GF2_ + 2u * MC_SCALAR_(bits) + MC_COLUMNS_(bits) + MC_ELEMENTS_(16u, bits))

/* The most elements that each use of a prime curve holds, beside the field's own. */
#define MC_HELD_POINT_VAR_ 3u
#define MC_HELD_BASE_ 13u
#define MC_HELD_MUL_ 38u
#define MC_HELD_SUM_VAR_ 59u
#define MC_HELD_VERIFY_VAR_ 36u

/* An mc_fp. Then so many elements, or fewer with something else beside them. */
#define MC_OPEN_FIELD_ (15u * sizeof(void *) + MC_ALIGNED_(sizeof(uint32_t)))
#define MC_BESIDE_(bits, elements, bytes) (MC_OPEN_FIELD_ + MC_FP_(bits, elements) + (bytes))
#define MC_COMB_DIGITS_(bits) MC_ALIGNED_((bits) / 8u + 4u)
#define MC_NAF_(bits) MC_ALIGNED_(2u * sizeof(int16_t) * ((bits) / 5u + 2u))

#define MC_PRIME_POINT_VAR_(bits) MC_BESIDE_(bits, MC_HELD_POINT_VAR_, MC_ALIGNED_((bits) / 8u))
#define MC_PRIME_BASE_(bits)                                                                       \
    MC_MAX_(MC_BESIDE_(bits, MC_HELD_BASE_, MC_COMB_DIGITS_(bits)),                                \
            MC_MAX_(MC_BESIDE_(bits, 10u, MC_FP_INVERSION_(bits)),                                 \
                    MC_BESIDE_(bits, 2u, MC_BLINDING_(bits))))
#define MC_PRIME_MUL_(bits) MC_BESIDE_(bits, MC_HELD_MUL_, MC_SCALAR_(bits))
#define MC_PRIME_MUL_TWO_(bits) MC_PRIME_BASE_(bits)
#define MC_PRIME_SUM_VAR_(bits) MC_BESIDE_(bits, MC_HELD_SUM_VAR_ - 7u, 3u * MC_NAF_(bits))
#define MC_PRIME_SIGN_(bits)                                                                       \
    (2u * MC_SCALAR_(bits) +                                                                       \
     MC_MAX_(MC_BESIDE_(bits, 0u, MC_NONCE_), 2u * MC_LIMBS_(bits) + MC_PRIME_BASE_(bits)))
#define MC_PRIME_VERIFY_VAR_(bits)                                                                 \
    MC_BESIDE_(bits, MC_HELD_VERIFY_VAR_ - 7u, 2u * (MC_SCALAR_(bits) + MC_NAF_(bits)))

#endif
