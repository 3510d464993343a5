/* The signatures of Barreto, Libert, McCullagh and Quisquater: h = H(g^x, message), S = (x + h) D.
 */
#include "identity/scheme.h"

size_t mc_blmq_sig_bytes(const mc_pairing_curve *curve)
{
    return mc_pairing_scalar_bytes(curve) + mc_pairing_compressed_bytes(curve, MC_G1);
}

static void challenge(const mc_tower *t, uint8_t *h, mc_fe value, const uint8_t *message,
                      size_t message_len)
{
    static const char label[] MC_ROM = "BLMQ challenge";
    mc_hash_state *state = mc_scheme_new_hash(t->q.f->ctx, label);
    mc_scheme_absorb_gt(t, state, value);
    mc_hash_absorb_ticking(t->q.f->ctx, state, message, message_len);
    mc_scheme_finish_scalar(t->q.f->ctx, &t->curve.order, h, state);
}

static mc_reason sign(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *sig, size_t sig_len,
                      const uint8_t *key, size_t key_len, const uint8_t *message,
                      size_t message_len)
{
    static const char label[] MC_ROM = "BLMQ nonce";
    mc_pairing_call *call = NULL;
    MC_TRY(mc_scheme_begin(&call, ctx, curve));
    const mc_tower *t = &call->tower;
    size_t h_len = t->curve.order.bytes;
    MC_TRY(mc_check_output(sig, sig_len, mc_blmq_sig_bytes(curve)));
    MC_TRY(mc_check_input(key, key_len, mc_identity_key_bytes(curve, MC_BLMQ)));
    MC_REQUIRE(message != NULL || message_len == 0, MC_REASON_NULL);
    mc_fe point = mc_points_new(&call->g1);
    MC_TRY(mc_points_decode_member(&call->g1, point, key, key_len));
    uint8_t *x = mc_alloc(ctx, h_len);
    mc_hash_state *state = mc_scheme_new_hash(ctx, label);
    mc_hash_absorb(state, key, key_len);
    mc_hash_absorb_ticking(ctx, state, message, message_len);
    mc_scheme_finish_scalar(ctx, &t->curve.order, x, state);

    mc_fp_marks marks = mc_fp_mark(ctx);
    mc_fe value = mc_gt_new(t);
    mc_gt_base_power(t, value, x);
    challenge(t, sig, value, message, message_len);
    mc_fp_release(ctx, marks);
    mc_scheme_add_scalars(&t->curve.order, x, sig);
    MC_TRY(mc_points_mul(&call->g1, point, x));
    return mc_points_deliver(&call->g1, sig + h_len, sig_len - h_len, point);
}

mc_status mc_blmq_sign(mc_ctx *ctx, const mc_pairing_curve *curve, uint8_t *sig, size_t sig_len,
                       const uint8_t *key, size_t key_len, const uint8_t *message,
                       size_t message_len)
{
    return mc_end(ctx, sign(ctx, curve, sig, sig_len, key, key_len, message, message_len), sig,
                  sig_len);
}

/* g^x is e(S, the identity's point) g^-h. */
static mc_reason verify(mc_ctx *ctx, const mc_pairing_curve *curve, const uint8_t *pub,
                        size_t pub_len, const uint8_t *id, size_t id_len, const uint8_t *message,
                        size_t message_len, const uint8_t *sig, size_t sig_len)
{
    mc_pairing_call *call = NULL;
    mc_fe signer = NULL;
    MC_TRY(mc_scheme_begin(&call, ctx, curve));
    const mc_tower *t = &call->tower;
    size_t h_len = t->curve.order.bytes;
    MC_REQUIRE(sig_len == mc_blmq_sig_bytes(curve), MC_REASON_SIG_LENGTH);
    MC_REQUIRE(sig != NULL && (message != NULL || message_len == 0), MC_REASON_NULL);
    mc_fe value = mc_gt_new(t);
    mc_fp_marks marks = mc_fp_mark(ctx);
    MC_TRY(mc_scheme_new_identity_point(&call->g2, &signer, MC_BLMQ, pub, pub_len, id, id_len));
    mc_fe point = mc_points_new(&call->g1);
    MC_REQUIRE(mc_order_contains(&t->curve.order, sig), MC_REASON_MISMATCH);
    MC_REQUIRE(mc_points_decode_member(&call->g1, point, sig + h_len, sig_len - h_len) ==
                   MC_REASON_NONE,
               MC_REASON_MISMATCH);
    mc_gt_set_one(t, value);
    MC_TRY(mc_miller_multiply(call, value, point, signer, false));
    mc_fp_release(ctx, marks);
    mc_gt_final_power(t, value);

    mc_fe power = mc_gt_new(t);
    mc_gt_base_power(t, power, sig);
    mc_gt_cyclotomic_divide(t, value, power);
    mc_fp_release(ctx, marks);
    uint8_t *h = mc_alloc(ctx, h_len);
    challenge(t, h, value, message, message_len);
    return mc_reveal(mc_equal(h, sig, h_len)) ? MC_REASON_NONE : MC_REASON_MISMATCH;
}

mc_status mc_blmq_verify(mc_ctx *ctx, const mc_pairing_curve *curve, const uint8_t *pub,
                         size_t pub_len, const uint8_t *id, size_t id_len, const uint8_t *message,
                         size_t message_len, const uint8_t *sig, size_t sig_len)
{
    return mc_end(ctx,
                  verify(ctx, curve, pub, pub_len, id, id_len, message, message_len, sig, sig_len),
                  NULL, 0);
}
