#pragma once

/// Compiles a function, with all that it calls, a second time for AVX2. The loader picks what the processor has.
#if defined(__x86_64__) && !defined(__clang__)  // clang refuses the two together
#define GLOAM_WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define GLOAM_WIDE_VECTORS
#endif
