#pragma once

/// Compiles a function, with all that it calls, a second time for AVX2. The loader picks what the processor has.
#ifdef __x86_64__
#define GLOAM_WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define GLOAM_WIDE_VECTORS
#endif
