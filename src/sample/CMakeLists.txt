gloam_library(sample PUBLIC gloam_color PRIVATE Threads::Threads)
