/* RFC 9380's expand_message_xmd over SHA-256, as a stream. */
#ifndef MC_PAIRING_EXPANDER_H
#define MC_PAIRING_EXPANDER_H

#include "core/call.h"

/* A message, and the tag that separates its domain. */
typedef struct {
    const uint8_t *message;
    size_t message_len;
    const uint8_t *tag;
    size_t tag_len;
} mc_tagged;

typedef struct mc_expander mc_expander;

/* Allocates MC_EXPANDER_ bytes. `total` bytes will be read, and the tag must last until then. */
mc_expander *mc_expander_new(mc_ctx *ctx, size_t total, const mc_tagged *in);
void mc_expander_read(mc_ctx *ctx, mc_expander *x, uint8_t *out, size_t out_len);

#endif
