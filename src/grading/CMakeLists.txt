gloam_library(grading PUBLIC gloam_gpu)
gloam_headers(gloam_grading PRIVATE stb/stb_easy_font.h)
