gloam_library(reshade PUBLIC gloam_look)
gloam_headers(gloam_reshade PRIVATE SimpleIni.h)
