gloam_library(scene PUBLIC gloam_look gloam_io)
