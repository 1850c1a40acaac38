// Inter, from the system's package. C has #embed, and C++ not before C++26.

#include <stddef.h>

const unsigned char gloam_regular_font[] = {
#embed GLOAM_REGULAR_FONT
};
const size_t gloam_regular_font_size = sizeof gloam_regular_font;

const unsigned char gloam_bold_font[] = {
#embed GLOAM_BOLD_FONT
};
const size_t gloam_bold_font_size = sizeof gloam_bold_font;
