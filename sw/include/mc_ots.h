/*
 * The one-time signatures LDM, LDW and HORS, with keys under a Merkle tree or on one-way chains.
 *
 * A private key changes with every signature. Signing with an old copy of it lets anyone forge.
 */
#ifndef MC_OTS_H
#define MC_OTS_H

#include "mc_work.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A one-way function. */
typedef struct mc_owf mc_owf;
extern const mc_owf mc_owf_sha256;
extern const mc_owf mc_owf_aes;

enum { MC_OTS_LDM = 1, MC_OTS_LDW = 2, MC_OTS_HORS = 3 };

/* A parameter set. To make your own, copy one below and change it. What does not apply is 0. */
typedef struct {
    const mc_owf *owf;
    uint8_t scheme;
    uint8_t value_bytes; /* 16, or the paper's 10 */
    uint8_t g;           /* LDW: the bits in a group, 1 to 8 */
    uint8_t k, log_t;    /* HORS: a signature shows k of 2^log_t values; up to 128, and 11 */
    uint8_t r;           /* the signatures of each one-time key: 1, or for HORS up to 255 */
    uint8_t height;      /* a tree has 2^height one-time keys; 1 to 20 */
    uint8_t checkpoints; /* the values that the signer keeps of each chain; below `length` */
    uint16_t length;     /* the one-time keys on the chains */
} mc_ots;

/* 128-bit security. */
extern const mc_ots mc_ldm_merkle, mc_ldw_merkle, mc_hors_merkle;
extern const mc_ots mc_ldm_chain, mc_ldw_chain, mc_hors_chain;
/* The sizes of Batina and others, with 68 to 80 bits of security: for comparison only. */
extern const mc_ots mc_ldm80_merkle, mc_ldw80_merkle, mc_hors20_merkle, mc_hors18_merkle;
extern const mc_ots mc_ldm80_chain, mc_ldw80_chain, mc_hors20_chain, mc_hors18_chain;

/* Exact lengths, except that most chain signatures are shorter. Each is 0 for an unfit set. */
size_t mc_ots_key_bytes(const mc_ots *set);
size_t mc_ots_pub_bytes(const mc_ots *set);
size_t mc_ots_sig_bytes(const mc_ots *set);
size_t mc_chain_state_bytes(const mc_ots *set);

/* Any call below, on any set. */
#define MC_WORK_OTS (sizeof(mc_hash_state) + 20u * MC_ALIGNMENT_ + 432u)

/* Both need a random source. They compute every one-time key, and run the hook at every hash. */
MC_MUST_USE mc_status mc_merkle_keygen(mc_ctx *ctx, const mc_ots *set, uint8_t *key, size_t key_len,
                                       uint8_t *pub, size_t pub_len);
MC_MUST_USE mc_status mc_chain_keygen(mc_ctx *ctx, const mc_ots *set, uint8_t *key, size_t key_len,
                                      uint8_t *pub, size_t pub_len);

/*
 * Advances `key`, hands it to `store`, and only if that succeeds computes the signature. Whatever
 * the result, `key` stays fit for the next call.
 */
MC_MUST_USE mc_status mc_merkle_sign(mc_ctx *ctx, const mc_ots *set, uint8_t *sig, size_t sig_len,
                                     uint8_t *key, size_t key_len, const uint8_t *message,
                                     size_t message_len, mc_store_fn store, void *user);

/* Only MC_OK means that the signature is good. It keeps no state, so it cannot notice a replay. */
MC_MUST_USE mc_status mc_merkle_verify(mc_ctx *ctx, const mc_ots *set, const uint8_t *pub,
                                       size_t pub_len, const uint8_t *message, size_t message_len,
                                       const uint8_t *sig, size_t sig_len);

/*
 * As mc_merkle_sign, for an epoch later than any that the key has signed in; they count from 0.
 * The signature takes `*used` bytes of `sig`. Do not send it before its epoch has begun.
 */
MC_MUST_USE mc_status mc_chain_sign(mc_ctx *ctx, const mc_ots *set, uint8_t *sig, size_t sig_len,
                                    size_t *used, uint8_t *key, size_t key_len, uint32_t epoch,
                                    const uint8_t *message, size_t message_len, mc_store_fn store,
                                    void *user);

/* The state of a verifier that has accepted nothing yet. */
MC_MUST_USE mc_status mc_chain_start(mc_ctx *ctx, const mc_ots *set, uint8_t *state,
                                     size_t state_len, const uint8_t *pub, size_t pub_len);

/*
 * `epoch` is the current one, from a source that you trust, such as a clock: never from the
 * message. Whoever has seen the signatures of later epochs can forge one for an earlier epoch.
 * A good signature advances `state`, and gives MC_OK once `store` has succeeded.
 */
MC_MUST_USE mc_status mc_chain_verify(mc_ctx *ctx, const mc_ots *set, uint8_t *state,
                                      size_t state_len, uint32_t epoch, const uint8_t *message,
                                      size_t message_len, const uint8_t *sig, size_t sig_len,
                                      mc_store_fn store, void *user);

#ifdef __cplusplus
}
#endif

#endif
