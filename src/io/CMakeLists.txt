gloam_library(io PUBLIC gloam_color)
