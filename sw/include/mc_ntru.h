/*
 * NTRU: the NTRU-HPS-2048-509 key encapsulation of the round 3 specification, and, for comparison
 * only, NTRUEncrypt without padding on a ring that is too small to be safe.
 *
 * No secret steers a branch or an address. A call on the wrong set of the two is MC_INVALID.
 */
#ifndef MC_NTRU_H
#define MC_NTRU_H

#include "mc_ntru_work.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mc_ntru mc_ntru;

extern const mc_ntru mc_ntruhps2048509;
extern const mc_ntru mc_ntru167; /* breakable */

#define MC_NTRUHPS2048509_KEY_BYTES 935u
#define MC_NTRUHPS2048509_PUB_BYTES 699u
#define MC_NTRUHPS2048509_CIPHERTEXT_BYTES 699u
#define MC_NTRU_SECRET_BYTES 32u

#define MC_NTRU167_KEY_BYTES 68u
#define MC_NTRU167_PUB_BYTES 147u
#define MC_NTRU167_CIPHERTEXT_BYTES 147u
#define MC_NTRU167_MESSAGE_BYTES 20u

/* Workspace sizes, where n is 509 or 167. */
#define MC_WORK_NTRU_KEYGEN(n) MC_WORK_NTRU_(n, 4u)
#define MC_WORK_NTRU_PUBLIC_KEY(n) MC_WORK_NTRU_(n, 4u)
#define MC_WORK_NTRU_ENCAPSULATE(n) (MC_NTRU_PACKED_PAIR_(n) + MC_WORK_NTRU_(n, 2u))
#define MC_WORK_NTRU_DECAPSULATE(n) (MC_NTRU_PACKED_PAIR_(n) + MC_WORK_NTRU_(n, 2u))
#define MC_WORK_NTRU_ENCRYPT(n) MC_WORK_NTRU_(n, 2u)
#define MC_WORK_NTRU_DECRYPT(n) MC_WORK_NTRU_(n, 2u)
#define MC_WORK_NTRU_CONVOLVE(n) MC_WORK_NTRU_(n, 2u)

/* A new key pair, on either set. Needs a random source. */
MC_MUST_USE mc_status mc_ntru_keygen(mc_ctx *ctx, const mc_ntru *set, uint8_t *key, size_t key_len,
                                     uint8_t *pub, size_t pub_len);

/* Checks that a private key's polynomials belong together, and gives its public key. */
MC_MUST_USE mc_status mc_ntru_public_key(mc_ctx *ctx, const mc_ntru *set, uint8_t *pub,
                                         size_t pub_len, const uint8_t *key, size_t key_len);

/* A new secret, and the ciphertext that carries it to the key's owner. Needs a random source. */
MC_MUST_USE mc_status mc_ntru_encapsulate(mc_ctx *ctx, const mc_ntru *set, uint8_t *secret,
                                          size_t secret_len, uint8_t *ciphertext,
                                          size_t ciphertext_len, const uint8_t *pub,
                                          size_t pub_len);

/*
 * A changed ciphertext of the right length also gives MC_OK, in the same time, with a secret that
 * its sender cannot know. So only a later use of the secret shows whether the two sides agree.
 */
MC_MUST_USE mc_status mc_ntru_decapsulate(mc_ctx *ctx, const mc_ntru *set, uint8_t *secret,
                                          size_t secret_len, const uint8_t *key, size_t key_len,
                                          const uint8_t *ciphertext, size_t ciphertext_len);

/* On mc_ntru167. The ciphertext can be altered, and shows how many bits of the message are set. */
MC_MUST_USE mc_status mc_ntru_encrypt(mc_ctx *ctx, const mc_ntru *set, uint8_t *ciphertext,
                                      size_t ciphertext_len, const uint8_t *pub, size_t pub_len,
                                      const uint8_t *message, size_t message_len);

/* MC_REJECTED if the result is no message. Chosen ciphertexts give the key away. */
MC_MUST_USE mc_status mc_ntru_decrypt(mc_ctx *ctx, const mc_ntru *set, uint8_t *message,
                                      size_t message_len, const uint8_t *key, size_t key_len,
                                      const uint8_t *ciphertext, size_t ciphertext_len);

/*
 * a times b modulo (q, x^n - 1), on either set. Each polynomial is n big-endian 16-bit
 * coefficients, constant term first. Those of a are taken modulo q; those of b are 0, 1 or 0xffff.
 */
MC_MUST_USE mc_status mc_ntru_convolve(mc_ctx *ctx, const mc_ntru *set, uint8_t *value,
                                       size_t value_len, const uint8_t *a, size_t a_len,
                                       const uint8_t *b, size_t b_len);

#ifdef __cplusplus
}
#endif

#endif
