/*
 * Runs each call with its secrets marked undefined for Valgrind, on a workspace of exactly its size
 * and at an odd address; then with too little of it, and with a hook that cancels.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "mc_ntru.h"

#define REQUIRE(condition) require(condition, __LINE__)

static mc_ctx ctx;
static uint8_t *work;
static size_t work_len;
static unsigned ticks_left;
static int only_multiples_of_3;

static int fill(void *user, uint8_t *bytes, size_t len)
{
    static uint32_t state = 1;
    (void)user;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525u + 1013904223u;
        bytes[i] = (uint8_t)(only_multiples_of_3 ? 3 * (state >> 26) : state >> 24);
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, len);
    return 0;
}

static int tick(void *user)
{
    (void)user;
    return ticks_left > 0 && --ticks_left == 0;
}

static void require(int condition, int line)
{
    if (!condition) {
        fprintf(stderr, "line %d failed, with reason %#x\n", line, (unsigned)mc_last_reason(&ctx));
        exit(1);
    }
}

static int same(const uint8_t *a, const uint8_t *b, size_t len)
{
    (void)VALGRIND_MAKE_MEM_DEFINED(a, len);
    (void)VALGRIND_MAKE_MEM_DEFINED(b, len);
    return memcmp(a, b, len) == 0;
}

static int is_zero(const uint8_t *bytes, size_t len)
{
    return bytes[0] == 0 && same(bytes, bytes + 1, len - 1);
}

static void start(size_t len, unsigned ticks)
{
    free(work);
    work = calloc(len + 1, 1);
    work_len = len;
    ticks_left = ticks;
    REQUIRE(mc_init(&ctx, work + 1, len) == MC_OK && mc_set_rng(&ctx, fill, NULL) == MC_OK &&
            mc_set_hook(&ctx, tick, NULL) == MC_OK);
}

#define CHECK(call, needed, out, out_len)                                                          \
    do {                                                                                           \
        start((needed)-1, 0);                                                                      \
        REQUIRE((call) == MC_NO_SPACE);                                                            \
        start(needed, 20);                                                                         \
        REQUIRE((call) == MC_CANCELLED && is_zero(out, out_len) && is_zero(work, work_len + 1));   \
        start(needed, 0);                                                                          \
        REQUIRE((call) == MC_OK && is_zero(work, work_len + 1));                                   \
    } while (0)

static uint8_t key[MC_NTRUHPS2048509_KEY_BYTES], pub[MC_NTRUHPS2048509_PUB_BYTES];
static uint8_t ciphertext[MC_NTRUHPS2048509_CIPHERTEXT_BYTES];
static uint8_t sent[MC_NTRU_SECRET_BYTES], got[MC_NTRU_SECRET_BYTES];

static void keys_and_products(const mc_ntru *set, size_t n, size_t key_len, size_t pub_len)
{
    static uint8_t a[2 * 509], b[2 * 509], out[2 * 509];
    CHECK(mc_ntru_keygen(&ctx, set, key, key_len, pub, pub_len), MC_WORK_NTRU_KEYGEN(n), pub,
          pub_len);
    CHECK(mc_ntru_public_key(&ctx, set, out, pub_len, key, key_len), MC_WORK_NTRU_PUBLIC_KEY(n),
          out, pub_len);
    REQUIRE(same(out, pub, pub_len));
    (void)VALGRIND_MAKE_MEM_UNDEFINED(a, sizeof a);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(b, sizeof b);
    CHECK(mc_ntru_convolve(&ctx, set, out, 2 * n, a, 2 * n, b, 2 * n), MC_WORK_NTRU_CONVOLVE(n),
          out, 2 * n);
}

static void kem(const mc_ntru *set)
{
    const size_t len = sizeof ciphertext;
    keys_and_products(set, 509, sizeof key, sizeof pub);
    CHECK(mc_ntru_encapsulate(&ctx, set, sent, 32, ciphertext, len, pub, len),
          MC_WORK_NTRU_ENCAPSULATE(509), ciphertext, len);
    CHECK(mc_ntru_decapsulate(&ctx, set, got, 32, key, sizeof key, ciphertext, len),
          MC_WORK_NTRU_DECAPSULATE(509), got, 32);
    REQUIRE(same(sent, got, 32));
    ciphertext[5] ^= 1;
    REQUIRE(mc_ntru_decapsulate(&ctx, set, got, 32, key, sizeof key, ciphertext, len) == MC_OK);
    REQUIRE(!same(sent, got, 32));

    REQUIRE(mc_ntru_decapsulate(&ctx, set, got, 32, key, sizeof key, ciphertext, len - 1) ==
                MC_INVALID &&
            is_zero(got, 32));
    REQUIRE(mc_ntru_decapsulate(&ctx, set, got, 32, NULL, sizeof key, ciphertext, len) ==
            MC_INVALID);
    REQUIRE(mc_ntru_decapsulate(&ctx, NULL, got, 32, key, sizeof key, ciphertext, len) ==
            MC_INVALID);
    REQUIRE(mc_ntru_decapsulate(NULL, set, got, 32, key, sizeof key, ciphertext, len) ==
            MC_INVALID);
    REQUIRE(mc_ntru_encrypt(&ctx, set, ciphertext, len, pub, len, sent, 20) == MC_INVALID);
    REQUIRE(mc_set_rng(&ctx, NULL, NULL) == MC_OK);
    REQUIRE(mc_ntru_encapsulate(&ctx, set, sent, 32, ciphertext, len, pub, len) == MC_RNG);

    /* These make f zero. */
    only_multiples_of_3 = 1;
    start(MC_WORK_NTRU_KEYGEN(509), 0);
    REQUIRE(mc_ntru_keygen(&ctx, set, key, sizeof key, pub, len) == MC_RNG);
    only_multiples_of_3 = 0;
}

static void unpadded(const mc_ntru *set)
{
    const size_t len = MC_NTRU167_CIPHERTEXT_BYTES, message_len = MC_NTRU167_MESSAGE_BYTES;
    keys_and_products(set, 167, MC_NTRU167_KEY_BYTES, MC_NTRU167_PUB_BYTES);
    (void)fill(NULL, sent, message_len);
    CHECK(mc_ntru_encrypt(&ctx, set, ciphertext, len, pub, len, sent, message_len),
          MC_WORK_NTRU_ENCRYPT(167), ciphertext, len);
    CHECK(mc_ntru_decrypt(&ctx, set, got, message_len, key, MC_NTRU167_KEY_BYTES, ciphertext, len),
          MC_WORK_NTRU_DECRYPT(167), got, message_len);
    REQUIRE(same(sent, got, message_len));
    start(MC_WORK_NTRU_ENCAPSULATE(509), 0);
    REQUIRE(mc_ntru_encapsulate(&ctx, set, sent, 32, ciphertext, len, pub, len) == MC_INVALID);
}

int main(void)
{
    kem(&mc_ntruhps2048509);
    unpadded(&mc_ntru167);
    free(work);
    return 0;
}
