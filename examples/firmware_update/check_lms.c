/* With an LMS or HSS key. */
#include "check.h"

static mc_ctx ctx;
static mc_lms_verifier verifier;

bool check_start(const uint8_t *sig, size_t sig_len)
{
    static uint8_t no_work[1];
    return mc_init(&ctx, no_work, 0) == MC_OK &&
           mc_lms_verify_start(&ctx, &verifier, vendor_key, MC_LMS_PUB_BYTES, sig, sig_len) ==
               MC_OK;
}

bool check_update(const uint8_t *piece, size_t piece_len)
{
    return mc_lms_verify_update(&verifier, piece, piece_len) == MC_OK;
}

bool check_finish(void)
{
    return mc_lms_verify_finish(&ctx, &verifier) == MC_OK;
}
