/* AES-128 encryption, as in FIPS 197. Every key is used once, so its schedule runs alongside. */
#include "mc_aes_sbox.h"
#include "one-time-sigs/owf.h"

#define ROUNDS 10u

static uint8_t times_x(uint8_t byte)
{
    unsigned carry = 0u - (byte >> 7u);
    MC_OPAQUE(carry);
    return (uint8_t)((unsigned)byte << 1 ^ (carry & 0x1bu));
}

#if MC_GF2_TABLES

#define SBOX(byte) mc_rom_byte(&aes_sbox[byte])

static void next_key(uint8_t *key, uint8_t constant)
{
    key[0] ^= SBOX(key[13]) ^ constant;
    key[1] ^= SBOX(key[14]);
    key[2] ^= SBOX(key[15]);
    key[3] ^= SBOX(key[12]);
    for (size_t i = 4; i < 16; i++) {
        key[i] ^= key[i - 4];
    }
}

void mc_aes128_encrypt(uint8_t *block, const uint8_t *key)
{
    uint8_t round_key[16], keyed[16], constant = 1;
    mc_copy(round_key, key, 16);
    for (unsigned round = 1;; round++, constant = times_x(constant)) {
        for (size_t i = 0; i < 16; i++) {
            keyed[i] = block[i] ^ round_key[i];
        }
        if (round > ROUNDS) {
            break;
        }
        for (size_t at = 0; at < 16; at += 4) {
            uint8_t a = SBOX(keyed[at]), b = SBOX(keyed[(at + 5) % 16]);
            uint8_t c = SBOX(keyed[(at + 10) % 16]), d = SBOX(keyed[(at + 15) % 16]);
            if (round < ROUNDS) {
                uint8_t all = a ^ b ^ c ^ d, first = a;
                a ^= all ^ times_x(a ^ b);
                b ^= all ^ times_x(b ^ c);
                c ^= all ^ times_x(c ^ d);
                d ^= all ^ times_x(d ^ first);
            }
            block[at] = a;
            block[at + 1] = b;
            block[at + 2] = c;
            block[at + 3] = d;
        }
        next_key(round_key, constant);
    }
    mc_copy(block, keyed, 16);
    mc_wipe(round_key, sizeof round_key);
    mc_wipe(keyed, sizeof keyed);
}

#else

/*
 * Where a cache would give a table's index away, the S-box is a circuit. A plane holds one bit of
 * each of 16 bytes, with a column to a nibble. The state's planes and the key's share one pass.
 */
#define FIRST_ROW 0x1111u
#define PLANE 0xffffu

/* Swaps the rows and columns of an 8 by 8 matrix of bits, in both halves of 16 bits. */
static void transpose(uint32_t *rows)
{
    uint32_t mask = 0x0f0f0f0ful;
    for (unsigned span = 4; span > 0; span >>= 1, mask ^= mask << span) {
        for (unsigned i = 0; i < 8; i = (i + span + 1u) & ~span) {
            uint32_t moved = (rows[i] >> span ^ rows[i + span]) & mask;
            rows[i + span] ^= moved;
            rows[i] ^= moved << span;
        }
    }
}

static uint32_t shift_rows(uint32_t plane)
{
    uint32_t twice = (plane & PLANE) | plane << 16;
    return (twice & FIRST_ROW) | (twice >> 4 & FIRST_ROW << 1) | (twice >> 8 & FIRST_ROW << 2) |
           (twice >> 12 & FIRST_ROW << 3);
}

/* Each row takes the place of the one above it. */
static uint32_t rows_up(uint32_t plane)
{
    return (plane >> 1 & 0x7777u) | (plane << 3 & 0x8888u);
}

static void mix_columns(uint32_t *planes)
{
    uint32_t top = planes[7] ^ rows_up(planes[7]), lower = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        uint32_t up = rows_up(planes[bit]), pair = planes[bit] ^ up;
        planes[bit] = up ^ rows_up(rows_up(pair)) ^ lower ^ (0x1bu >> bit & 1u ? top : 0);
        lower = pair;
    }
}

void mc_aes128_encrypt(uint8_t *block, const uint8_t *key)
{
    uint32_t planes[8], round_key[8];
    uint8_t constant = 1;
    for (size_t i = 0; i < 8; i++) {
        planes[i] = (uint32_t)(block[i] ^ key[i]) | (uint32_t)(block[i + 8] ^ key[i + 8]) << 8 |
                    (uint32_t)key[i] << 16 | (uint32_t)key[i + 8] << 24;
    }
    transpose(planes);
    for (unsigned round = 1; round <= ROUNDS; round++, constant = times_x(constant)) {
        for (unsigned bit = 0; bit < 8; bit++) {
            round_key[bit] = planes[bit] >> 16;
        }
        aes_substitute(planes);
        for (unsigned bit = 0; bit < 8; bit++) {
            uint32_t plane =
                round_key[bit] ^ rows_up(planes[bit] >> 28) ^ ((unsigned)constant >> bit & 1u);
            plane ^= plane << 4;
            round_key[bit] = (plane ^ plane << 8) & PLANE;
            planes[bit] = shift_rows(planes[bit]);
        }
        if (round < ROUNDS) {
            mix_columns(planes);
        }
        for (unsigned bit = 0; bit < 8; bit++) {
            planes[bit] ^= round_key[bit] | round_key[bit] << 16;
        }
    }
    transpose(planes);
    for (size_t i = 0; i < 8; i++) {
        block[i] = (uint8_t)planes[i];
        block[i + 8] = (uint8_t)(planes[i] >> 8);
    }
    mc_wipe(planes, sizeof planes);
    mc_wipe(round_key, sizeof round_key);
}

#endif
