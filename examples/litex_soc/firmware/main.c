/*
 * Reads a P-256 key of 32 bytes from the UART, and then signs each line with ECDSA and SHA-256.
 * A signature goes out as r || s, in hex.
 */
#include <motecrypt.h>

#include "csr.h"
#include "mem.h"

#define CSR(address) (*(volatile uint32_t *)(address))

enum { END_OF_INPUT = 4, UART_RECEIVED = 2 };
enum { ENDED_WELL = 1, ENDED_BADLY = 2 };

static uint8_t get(void)
{
    while (CSR(CSR_UART_RXEMPTY_ADDR)) {
    }
    uint8_t byte = (uint8_t)CSR(CSR_UART_RXTX_ADDR);
    CSR(CSR_UART_EV_PENDING_ADDR) = UART_RECEIVED;
    return byte;
}

static void put(char character)
{
    while (CSR(CSR_UART_TXFULL_ADDR)) {
    }
    CSR(CSR_UART_RXTX_ADDR) = (uint8_t)character;
}

static void require(mc_status status)
{
    if (status != MC_OK) {
        CSR(CSR_ENDED_OUT_ADDR) = ENDED_BADLY;
        for (;;) {
        }
    }
}

int main(void)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t work[MC_WORK_ECDSA_SIGN_ON(secp256r1)], key[32], digest[32], sig[64];
    mc_hash_state hash;
    mc_ctx ctx;

    require(mc_init(&ctx, work, sizeof work));
    require(mc_attach_montmul(&ctx, MONTMUL_BASE, NULL, NULL));

    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = get();
    }
    require(mc_hash_init(&hash, &mc_sha256));
    for (uint8_t byte = get(); byte != END_OF_INPUT; byte = get()) {
        if (byte != '\n') {
            require(mc_hash_update(&hash, &byte, 1));
            continue;
        }
        require(mc_hash_final(&hash, digest, sizeof digest));
        require(mc_ecdsa_sign(&ctx, &mc_secp256r1, &mc_sha256, sig, sizeof sig, key, sizeof key,
                              digest, sizeof digest));
        for (size_t i = 0; i < sizeof sig; i++) {
            put(digits[sig[i] >> 4]);
            put(digits[sig[i] & 15]);
        }
        put('\n');
        require(mc_hash_init(&hash, &mc_sha256));
    }
    mc_wipe(key, sizeof key);
    CSR(CSR_ENDED_OUT_ADDR) = ENDED_WELL;
    return 0;
}
