/*
 * Chooses the prime-field kernels. A CPU's own header may define these as initialisers of an
 * mc_fp_kernels, with a field's name in capitals for NAME:
 *
 *   MC_FP_KERNELS_ANY       for a modulus of any length
 *   MC_FP_KERNELS_NAME      for that field alone
 *   MC_FP_KERNELS_NAME_VAR  for its public data, where that can be faster
 *
 * MC_FP_WIDE_NAME initialises an mc_fp_wide_kernels, for a tower that is to reduce lazily.
 *
 * It may also define MC_SCALAR_TRANSFORM as the name of an mc_scalar_transform_fn, and in place of
 * the first, MC_FP_ADD_ROW as the name of an mc_fp_row_fn.
 */
#ifndef MC_ARCH_KERNELS_H
#define MC_ARCH_KERNELS_H

#include "field/fp.h"
#include "field/scalar.h"

/* out = a - b, plus m if that is negative. `top` is the bit above a's last word. */
void mc_fp_subtract_words(mc_word *out, const mc_word *a, mc_word top, const mc_word *b,
                          const mc_fp *f);

/* Adds x times a digit to the sum, and gives the carry. Each has `len` bytes: 4, 8, 12 and so on.
 */
typedef uint32_t mc_fp_row_fn(void *sum, const void *x, uint32_t digit, size_t len);
mc_fp_binary_fn mc_fp_rows_mul;
mc_fp_unary_fn mc_fp_rows_sqr;

/* For a set of kernels whose names share a prefix. */
#define MC_DECLARE_KERNELS(name)                                                                   \
    mc_fp_binary_fn name##_mul, name##_add, name##_sub;                                            \
    mc_fp_unary_fn name##_sqr, name##_copy;                                                        \
    mc_fp_select_fn name##_copy_if
#define MC_KERNELS(name) MC_KERNELS_WITH(name, name)
#define MC_KERNELS_WITH(products, rest)                                                            \
    {                                                                                              \
        products##_mul, products##_sqr, rest##_add, rest##_sub, rest##_copy, rest##_copy_if        \
    }

#define MC_DECLARE_WIDE_KERNELS(name)                                                              \
    mc_fp_binary_fn name##_wide_mul, name##_wide_add, name##_wide_sub;                             \
    mc_fp_unary_fn name##_wide_sqr, name##_wide_reduce;                                            \
    mc_fp_binary_fn name##_loose_add, name##_loose_sub
/* For Fp[i] with i^2 = -1, and a modulus with two bits to spare. */
#define MC_LOOSE_KERNELS(name)                                                                     \
    {                                                                                              \
        .mul = name##_wide_mul, .reduce = name##_wide_reduce, .sub = name##_wide_sub,              \
        .loose_add = name##_loose_add, .loose_sub = name##_loose_sub                               \
    }
/* For any extension and any modulus. */
#define MC_WIDE_KERNELS(name)                                                                      \
    {                                                                                              \
        name##_wide_mul, name##_wide_sqr, name##_wide_reduce, name##_wide_add, name##_wide_sub,    \
            name##_add, name##_wide_sub                                                            \
    }

MC_DECLARE_KERNELS(mc_fp_portable);

#if MC_ASSEMBLY
#if defined(__MSP430__)
#include "arch/msp430/kernels.h"
#elif defined(__AVR__)
#include "arch/avr/kernels.h"
#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "arch/arm/kernels.h"
#elif defined(__riscv)
#include "arch/riscv/kernels.h"
#endif
#endif

#ifdef MC_FP_ADD_ROW
#define MC_FP_KERNELS_ANY MC_KERNELS_WITH(mc_fp_rows, mc_fp_portable)
#elif !defined(MC_FP_KERNELS_ANY)
#define MC_FP_KERNELS_ANY MC_KERNELS(mc_fp_portable)
#endif

#endif
