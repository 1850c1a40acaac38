find_library(CSV_LIBRARY csv REQUIRED)
gloam_library(lighting PUBLIC gloam_look PRIVATE gloam_io ${CSV_LIBRARY})
# Without this, each square root carries a branch that sets errno.
target_compile_options(gloam_lighting PRIVATE -fno-math-errno)
