/* Checks the signature of an image that comes in pieces. A boot loader links one of two versions.
 */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>

#include "motecrypt.h"

/* The vendor's public key, as `motecrypt pubkey --format raw` gives it. */
extern const uint8_t vendor_key[];

/* `sig` stays in place until the finish. */
bool check_start(const uint8_t *sig, size_t sig_len);
bool check_update(const uint8_t *piece, size_t piece_len);
bool check_finish(void);

#endif
