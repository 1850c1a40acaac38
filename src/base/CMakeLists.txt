gloam_library(base)
gloam_headers(gloam_base PUBLIC fmt/core.h)
gloam_headers(gloam_base PUBLIC glm/glm.hpp)
gloam_headers(gloam_base PRIVATE xxhash.h)
