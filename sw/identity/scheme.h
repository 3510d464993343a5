/* What the schemes on pairings share. Labels and tags are constant strings. */
#ifndef MC_IDENTITY_SCHEME_H
#define MC_IDENTITY_SCHEME_H

#include "hash/derive.h"
#include "mc_identity.h"
#include "pairing/miller.h"

#define MC_DIGEST_BYTES 32u

MC_INLINE mc_ctx *mc_context_of(const mc_pairing_call *call)
{
    return call->field.ctx;
}

MC_INLINE mc_reason mc_scheme_start(mc_pairing_job *job, mc_ctx *ctx, const mc_pairing_curve *curve)
{
    return mc_pairing_start(job, ctx, curve, MC_SCHEME_BYTES_);
}

/* For the schemes that serve only prime curves. */
MC_INLINE mc_reason mc_scheme_begin(mc_pairing_call **call, mc_ctx *ctx,
                                    const mc_pairing_curve *curve)
{
    return mc_pairing_begin(call, ctx, curve, MC_SCHEME_BYTES_);
}

mc_reason mc_check_input(const uint8_t *in, size_t in_len, size_t expected);
mc_reason mc_check_identity(const uint8_t *id, size_t id_len);

/* Allocates and starts SHA-256, and absorbs the project's prefix, the label and a zero byte. */
mc_hash_state *mc_scheme_new_hash(mc_ctx *ctx, const char *label);
void mc_scheme_absorb_gt(const mc_tower *t, mc_hash_state *state, mc_fe value);
/* Ends the hash, stretches it and reduces it modulo r. Frees the state, and all that came after. */
void mc_scheme_finish_scalar(mc_ctx *ctx, const mc_order *order, uint8_t *out,
                             mc_hash_state *state);
/* The same, from start to end. */
void mc_scheme_hash_scalar(mc_ctx *ctx, const mc_order *order, uint8_t *out, const char *label,
                           const uint8_t *data, size_t data_len);
/* a += b modulo r. */
void mc_scheme_add_scalars(const mc_order *order, uint8_t *a, const uint8_t *b);

void mc_scheme_hash_point(const mc_points *g, mc_fe out, const char *tag, const uint8_t *message,
                          size_t message_len);
/* Allocates k times the generator. */
mc_reason mc_scheme_new_multiple(const mc_points *g, mc_fe *point, const uint8_t *k);
/* The Sakai-Kasahara scalar of an identity, and its point, which this allocates: that times P, plus
 * pub. */
void mc_scheme_identity_scalar(const mc_tower *t, uint8_t *out, mc_identity_scheme scheme,
                               const uint8_t *id, size_t id_len);
mc_reason mc_scheme_new_identity_point(const mc_points *g, mc_fe *point, mc_identity_scheme scheme,
                                       const uint8_t *pub, size_t pub_len, const uint8_t *id,
                                       size_t id_len);

/* A point of a private key for key agreement has this length, and the key one or two of them. */
size_t mc_sok_point_bytes(const mc_pairing_curve *curve, mc_pairing_group group);
mc_reason mc_sok_extract(const mc_pairing_job *job, uint8_t *key, const uint8_t *master,
                         const uint8_t *id, size_t id_len);

#endif
