/* How the pairing curves' MC_WORK_ sizes are made up. Names that end in an underscore are private.
 */
#ifndef MC_PAIRING_WORK_H
#define MC_PAIRING_WORK_H

#include "mc_work.h"

/* Each curve's bits, and the degrees of Fq and of GT's field. */
#define MC_PAIRING_bn254_ MC_PAIRING_WORK_(254u, 2u, 12u)
#define MC_PAIRING_cheng1_ MC_PAIRING_WORK_(264u, 2u, 12u)
#define MC_PAIRING_cheng2_ MC_PAIRING_WORK_(254u, 2u, 12u)
#define MC_PAIRING_cheng3_ MC_PAIRING_WORK_(264u, 2u, 12u)
#define MC_PAIRING_cheng4_ MC_PAIRING_WORK_(256u, 2u, 12u)
#define MC_PAIRING_cheng5_ MC_PAIRING_WORK_(254u, 2u, 12u)
#define MC_PAIRING_cheng6_ MC_PAIRING_WORK_(254u, 2u, 12u)
#define MC_PAIRING_alt_bn128_ MC_PAIRING_WORK_(254u, 2u, 12u)
#define MC_PAIRING_bls12_381_ MC_PAIRING_WORK_(381u, 2u, 12u)
#define MC_PAIRING_bn53_ MC_PAIRING_WORK_(50u, 2u, 12u)
#define MC_PAIRING_mnt4_160_ MC_PAIRING_WORK_(160u, 2u, 4u)
#define MC_PAIRING_mnt6_160_ MC_PAIRING_WORK_(160u, 3u, 6u)
#define MC_PAIRING_mnt6_d159_ MC_PAIRING_WORK_(159u, 3u, 6u)
#define MC_PAIRING_ss318_ MC_PAIRING_WORK_(318u, 1u, 2u)
#define MC_PAIRING_ss384_ MC_PAIRING_WORK_(384u, 1u, 2u)
#define MC_PAIRING_ss512_ MC_PAIRING_WORK_(512u, 1u, 2u)
#define MC_PAIRING_ss700_ MC_PAIRING_WORK_(697u, 1u, 2u)
#define MC_PAIRING_eta271_pentanomial_ MC_ETA_WORK_(271u)
#define MC_PAIRING_eta271_trinomial_ MC_ETA_WORK_(271u)

#define MC_PAIRING_CALL_ (144u * sizeof(void *) + 64u)
#define MC_EXPANDER_ MC_ALIGNED_(sizeof(mc_hash_state) + 96u + 2u * sizeof(void *) + 4u)
/* What a call always holds; and a table of points with a point and a value, or seven values. */
#define MC_PAIRING_HELD_(e, k)                                                                     \
    ((size_t)11 * (e) + 7u + (size_t)3 * (k) / 2u +                                                \
     MC_MAX_((size_t)30 * (e) + 3u + (k), (size_t)7 * (k)))
#define MC_PAIRING_WIDE_(bits, e) ((size_t)6 * ((e)-1u) * MC_FP_ELEMENT_(bits))
/* A scheme's scalars, and what an HMAC or a reduction needs beyond an expander. */
#define MC_SCHEME_BYTES_ (2u * MC_SCALAR_(264u) + sizeof(mc_hash_state))
/* While it hashes, a call holds far fewer elements. */
#define MC_PAIRING_WORK_(bits, e, k)                                                               \
    (MC_ALIGNMENT_ - 1u + MC_PAIRING_CALL_ + MC_PAIRING_WIDE_(bits, e) +                           \
     MC_MAX_(MC_FP_(bits, MC_PAIRING_HELD_(e, k)),                                                 \
             MC_FP_(bits, MC_PAIRING_HELD_(e, k) - (size_t)20 * (e)) + MC_EXPANDER_ + 16u))
/* The most that is held while a kernel runs, and while a message is hashed. */
#define MC_ETA_WORK_(bits)                                                                         \
    (MC_ALIGNMENT_ - 1u +                                                                          \
     MC_MAX_(22u * MC_ELEMENT_(bits) + MC_GF2_SCRATCH_(bits),                                      \
             16u * MC_ELEMENT_(bits) + MC_EXPANDER_))

#endif
