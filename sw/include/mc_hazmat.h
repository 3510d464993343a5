/* Calls that are easy to misuse. They are for tests, and for building other protocols. */
#ifndef MC_HAZMAT_H
#define MC_HAZMAT_H

#include "mc_ec.h"
#include "mc_ffc.h"
#include "mc_lms.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MC_WORK_EC_MUL MC_WORK_ON_(any, MUL)
#define MC_WORK_EC_MUL_ON(curve) MC_WORK_ON_(curve, MUL)

/* k * point, for k in 1..n-1, in constant time. For the generator, use mc_ec_public_key. */
MC_MUST_USE mc_status mc_ec_mul(mc_ctx *ctx, const mc_curve *curve, uint8_t *out, size_t out_len,
                                const uint8_t *k, size_t k_len, const uint8_t *point,
                                size_t point_len);

/* A nonce that is used twice, is biased, or leaks even a few bits gives the key away. */
MC_MUST_USE mc_status mc_ecdsa_sign_with_nonce(mc_ctx *ctx, const mc_curve *curve, uint8_t *sig,
                                               size_t sig_len, const uint8_t *key, size_t key_len,
                                               const uint8_t *digest, size_t digest_len,
                                               const uint8_t *nonce, size_t nonce_len);
MC_MUST_USE mc_status mc_dsa_sign_with_nonce(mc_ctx *ctx, const mc_ffc_group *group, uint8_t *sig,
                                             size_t sig_len, const uint8_t *key, size_t key_len,
                                             const uint8_t *digest, size_t digest_len,
                                             const uint8_t *nonce, size_t nonce_len);

/*
 * `seed` is I and then SEED, as in RFC 8554's appendix A: 48 bytes. A second key from the same seed
 * uses the same one-time keys again.
 */
MC_MUST_USE mc_status mc_lms_keygen_from_seed(mc_ctx *ctx, const mc_lms *set, uint8_t *key,
                                              size_t key_len, uint8_t *pub, size_t pub_len,
                                              const uint8_t *seed, size_t seed_len);

#ifdef __cplusplus
}
#endif

#endif
