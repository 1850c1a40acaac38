gloam_library(base PUBLIC fmt::fmt glm::glm)
