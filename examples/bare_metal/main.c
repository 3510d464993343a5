/*
 * A sensor node agrees on a key with its gateway, and authenticates a reading with it.
 *
 * The console gives the gateway's public key, as 65 bytes, and then stands in for the part's
 * random source. The node prints its own public key, the reading and the reading's HMAC.
 */
#include <motecrypt.h>

#include "board.h"

#define CURVE (&mc_secp256r1)
#define KEY_BYTES 32
#define POINT_BYTES 65

static const uint8_t reading[] = {0x01, 0x17, 0x2a};

static uint8_t work[MC_WORK_EC_ON(secp256r1)];
static uint8_t key[KEY_BYTES], secret[KEY_BYTES];

static int read_bytes(void *user, uint8_t *out, size_t out_len)
{
    (void)user;
    for (size_t i = 0; i < out_len; i++) {
        out[i] = board_get();
    }
    return 0;
}

static void print_hex(const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < 2 * len; i++) {
        board_put("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    }
    board_put('\n');
}

int main(void)
{
    uint8_t gateway[POINT_BYTES], pub[POINT_BYTES], tag[32];
    mc_hmac_state hmac;
    mc_ctx ctx;

    read_bytes(NULL, gateway, sizeof gateway);
    int failed =
        mc_init(&ctx, work, sizeof work) || mc_set_rng(&ctx, read_bytes, NULL) ||
        mc_ec_keygen(&ctx, CURVE, key, sizeof key, pub, sizeof pub) ||
        mc_ecdh(&ctx, CURVE, secret, sizeof secret, key, sizeof key, gateway, sizeof gateway) ||
        mc_hash_digest(&mc_sha256, key, sizeof key, secret, sizeof secret) ||
        mc_hmac_init(&hmac, &mc_sha256, key, sizeof key) ||
        mc_hmac_update(&hmac, reading, sizeof reading) || mc_hmac_final(&hmac, tag, sizeof tag);
    mc_wipe(key, sizeof key);
    mc_wipe(secret, sizeof secret);

    if (!failed) {
        print_hex(pub, sizeof pub);
        print_hex(reading, sizeof reading);
        print_hex(tag, sizeof tag);
    }
    return failed;
}
