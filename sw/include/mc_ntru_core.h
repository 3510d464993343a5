/* The driver of the ntru core. */
#ifndef MC_NTRU_CORE_H
#define MC_NTRU_CORE_H

#include "mc_core.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Hands this context's NTRU convolutions to the core at `base`, which must be uncached. Rings that
 * the core does not serve stay in software, and so do all rings if this call fails.
 *
 * With `wait`, the driver enables the core's interrupt, a level, for the length of each command,
 * and calls `wait` until the core is done. With NULL, it polls.
 */
MC_MUST_USE mc_status mc_attach_ntru(mc_ctx *ctx, uintptr_t base, mc_wait_fn wait, void *user);

#ifdef __cplusplus
}
#endif

#endif
