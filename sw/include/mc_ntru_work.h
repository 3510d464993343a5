/* How the sizes of mc_ntru.h are made up. Names that end in an underscore are private. */
#ifndef MC_NTRU_WORK_H
#define MC_NTRU_WORK_H

#include "mc_work.h"

/* The coefficients that a polynomial has room for, so that it can be halved several times. */
#define MC_NTRU_PADDED_(n) (MC_CEILING_((size_t)(n), 64u) * 64u)
#define MC_NTRU_PACKED_PAIR_(n) MC_ALIGNED_(2u * MC_CEILING_((size_t)(n)-1u, 5u))

/* A product takes the room of five polynomials. Sampling and hashing take less, at other times. */
#define MC_WORK_NTRU_(n, polynomials)                                                              \
    (MC_ALIGNMENT_ - 1u + ((polynomials) + 5u) * sizeof(uint16_t) * MC_NTRU_PADDED_(n))

#endif
