/* What ntru_keys.c needs of each scheme. Lengths have been checked. */
#ifndef MC_NTRU_SCHEMES_H
#define MC_NTRU_SCHEMES_H

#include "ntru/ring.h"

mc_reason mc_hps_keygen(const mc_ring *ring, uint8_t *key, uint8_t *pub);
mc_reason mc_hps_public_key(const mc_ring *ring, uint8_t *pub, const uint8_t *key);

mc_reason mc_unpadded_keygen(const mc_ring *ring, uint8_t *key, uint8_t *pub);
mc_reason mc_unpadded_public_key(const mc_ring *ring, uint8_t *pub, const uint8_t *key);

#endif
