/* The assembly kernels for Cortex-M, which generate.py writes. Only ../kernels.h includes this. */
#ifndef MC_ARCH_ARM_KERNELS_H
#define MC_ARCH_ARM_KERNELS_H

MC_DECLARE_KERNELS(mc_arm_secp160r1);
MC_DECLARE_KERNELS(mc_arm_secp256r1);

#define MC_FP_KERNELS_SECP160R1 MC_KERNELS(mc_arm_secp160r1)
#define MC_FP_KERNELS_SECP256R1 MC_KERNELS(mc_arm_secp256r1)

MC_DECLARE_KERNELS(mc_arm_bn254);
MC_DECLARE_KERNELS(mc_arm_384); /* for any modulus of 12 words */
mc_fp_unary_fn mc_arm_384_sqr_by_mul;

#define MC_FP_KERNELS_BN254 MC_KERNELS(mc_arm_bn254)
#define MC_FP_KERNELS_SS384 MC_KERNELS(mc_arm_384)
#define MC_FP_KERNELS_BLS12_381                                                                    \
    {                                                                                              \
        mc_arm_384_mul, mc_arm_384_sqr_by_mul, mc_arm_384_add, mc_arm_384_sub, mc_arm_384_copy,    \
            mc_arm_384_copy_if                                                                     \
    }

MC_DECLARE_WIDE_KERNELS(mc_arm_bn254);
MC_DECLARE_WIDE_KERNELS(mc_arm_384);

#define MC_FP_WIDE_BN254 MC_LOOSE_KERNELS(mc_arm_bn254)
#define MC_FP_WIDE_BLS12_381 MC_LOOSE_KERNELS(mc_arm_384)

mc_fp_row_fn mc_arm_add_row;
#define MC_FP_ADD_ROW mc_arm_add_row

/* ARMv7-M's long multiply ends early, so only public data may go through it. */
#if defined(__thumb2__) && !defined(__ARM_FEATURE_SIMD32)
mc_fp_binary_fn mc_arm_secp160r1_var_mul, mc_arm_secp256r1_var_mul;
mc_fp_unary_fn mc_arm_secp160r1_var_sqr, mc_arm_secp256r1_var_sqr;
#define MC_FP_KERNELS_SECP160R1_VAR MC_KERNELS_WITH(mc_arm_secp160r1_var, mc_arm_secp160r1)
#define MC_FP_KERNELS_SECP256R1_VAR MC_KERNELS_WITH(mc_arm_secp256r1_var, mc_arm_secp256r1)
#endif

#endif
