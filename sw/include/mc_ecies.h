/*
 * ECIES, as in SEC 1 version 2: the X9.63 KDF, XOR and HMAC, all over one hash.
 *
 * A ciphertext is the ephemeral point, the encrypted message, and a tag as long as a digest. The
 * point and `info`, which may be empty, go into the KDF. A message may lie exactly where its
 * encrypted bytes do; no other output may overlap an input. Keys are those of mc_ec.h.
 */
#ifndef MC_ECIES_H
#define MC_ECIES_H

#include "mc_ec.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Workspace for either call: on every curve, or on one that is named like secp256r1. */
#define MC_WORK_ECIES MC_WORK_ECIES_ON(any)
#define MC_WORK_ECIES_ON(curve)                                                                    \
    (MC_WORK_ON_(curve, MUL) + MC_ECIES_EXTRA_(MC_FIELD_BYTES_ON_(curve)))
/* A secret, a block of keys and an HMAC, less the hash state that a multiplication has freed. */
#define MC_ECIES_EXTRA_(field_bytes)                                                               \
    (MC_ALIGNED_(field_bytes) + MC_HASH_MAX_BYTES + sizeof(mc_hmac_state) - sizeof(mc_hash_state))

/*
 * `ciphertext_len` is `message_len` plus mc_hash_bytes, plus either mc_ec_point_bytes or
 * mc_ec_compressed_bytes, which chooses the point's form. Needs a random source.
 */
MC_MUST_USE mc_status mc_ecies_encrypt(mc_ctx *ctx, const mc_curve *curve, const mc_hash *hash,
                                       uint8_t *ciphertext, size_t ciphertext_len,
                                       const uint8_t *pub, size_t pub_len, const uint8_t *message,
                                       size_t message_len, const uint8_t *info, size_t info_len);

/*
 * `message` has room for `capacity` bytes, and `*message_len` becomes the number used. Whatever is
 * wrong with a ciphertext, a message too long for that room included, gives MC_REJECTED with
 * MC_REASON_CIPHERTEXT, a length of 0, and zeros in all the room.
 */
MC_MUST_USE mc_status mc_ecies_decrypt(mc_ctx *ctx, const mc_curve *curve, const mc_hash *hash,
                                       uint8_t *message, size_t capacity, size_t *message_len,
                                       const uint8_t *key, size_t key_len,
                                       const uint8_t *ciphertext, size_t ciphertext_len,
                                       const uint8_t *info, size_t info_len);

#ifdef __cplusplus
}
#endif

#endif
