/*
 * Receives updates on a serial port, and answers each with a line. An image may be larger than RAM.
 *
 * An update is a signature and then an image, each after its length in 4 bytes. An image is "MCFW",
 * a version in 4 bytes, and the firmware: the version is under the signature. Numbers are
 * big-endian.
 */
#include "check.h"
#include "port.h"

#define MAGIC 0x4d434657ul
#define HEADER_BYTES 8u
#define PIECE_BYTES 64u
/* A tree with w = 2, or two levels with w = 4. mc_lms_verify_start_reading needs no such buffer. */
#define MOST_SIG_BYTES 5120u

/* A device keeps this in flash, or in a counter that only rises. */
static uint32_t installed_version = 1;

/* Reads as much of `*left` as fits. */
static size_t receive(uint8_t *out, size_t room, uint32_t *left)
{
    size_t len = *left < room ? (size_t)*left : room;
    for (size_t i = 0; i < len; i++) {
        out[i] = port_read();
    }
    *left -= len;
    return len;
}

static uint32_t number_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint32_t receive_length(void)
{
    uint8_t bytes[4] = {0};
    uint32_t left = sizeof bytes;
    receive(bytes, sizeof bytes, &left);
    return number_at(bytes);
}

/* It reads a whole update even after a fault, so as to find the start of the next. */
static const char *receive_update(void)
{
    static uint8_t sig[MOST_SIG_BYTES];
    uint8_t header[HEADER_BYTES] = {0}, piece[PIECE_BYTES];
    uint32_t left = receive_length();
    size_t sig_len = receive(sig, sizeof sig, &left);
    bool is_good = left == 0 && check_start(sig, sig_len);
    while (left > 0) {
        receive(piece, sizeof piece, &left);
    }

    left = receive_length();
    bool is_image =
        receive(header, sizeof header, &left) == sizeof header && number_at(header) == MAGIC;
    is_good = is_good && check_update(header, sizeof header);
    while (left > 0) {
        size_t len = receive(piece, sizeof piece, &left);
        /* Here a device also writes the piece to its spare flash slot, which it does not yet boot.
         */
        is_good = is_good && check_update(piece, len);
    }

    if (!is_image) {
        return "refused: not an image\n";
    }
    if (!is_good || !check_finish()) {
        return "refused: bad signature\n";
    }
    if (number_at(header + 4) <= installed_version) {
        return "refused: not newer than the installed version\n";
    }
    installed_version = number_at(header + 4);
    return "accepted\n";
}

int main(void)
{
    for (;;) {
        for (const char *answer = receive_update(); *answer != '\0'; answer++) {
            port_write((uint8_t)*answer);
        }
    }
}
