/* With a P-256 key, and a signature from `motecrypt sign --raw`. */
#include "check.h"

#define KEY_BYTES 65u
#define SIG_BYTES 64u

static mc_hash_state hash;
static const uint8_t *signature;

bool check_start(const uint8_t *sig, size_t sig_len)
{
    signature = sig;
    return sig_len == SIG_BYTES && mc_hash_init(&hash, &mc_sha256) == MC_OK;
}

bool check_update(const uint8_t *piece, size_t piece_len)
{
    return mc_hash_update(&hash, piece, piece_len) == MC_OK;
}

bool check_finish(void)
{
    static uint8_t work[MC_WORK_ECDSA_VERIFY_ON(secp256r1)];
    uint8_t digest[32];
    mc_ctx ctx;
    return mc_hash_final(&hash, digest, sizeof digest) == MC_OK &&
           mc_init(&ctx, work, sizeof work) == MC_OK &&
           mc_ecdsa_verify(&ctx, &mc_secp256r1, vendor_key, KEY_BYTES, digest, sizeof digest,
                           signature, SIG_BYTES) == MC_OK;
}
