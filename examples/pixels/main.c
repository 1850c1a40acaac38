// Applies a look to an array of pixels.
//     cc main.c $(pkg-config --cflags --libs gloam) -o pixels

#include <gloam/gloam.h>
#include <stdio.h>
#include <stdlib.h>

static const char text[] =
    "format = 1\n"
    "[[effect]]\n"
    "type = 'exposure'\n"
    "[[effect]]\n"
    "type = 'tonemap'\n"
    "curve = 'reinhard'\n";

static void check(gloam_error* error) {
    if (error == nullptr) return;
    fprintf(stderr, "%s\n", gloam_error_message(error));
    gloam_error_free(error);
    exit(EXIT_FAILURE);
}

int main() {
    gloam_look* look = nullptr;
    check(gloam_look_parse(text, "example", &look));
    check(gloam_look_set_named(look, "exposure.stops", &(float){1}, 1));

    // Scene-linear light goes in, and sRGB comes out.
    constexpr int width = 4;
    const float light[width][4] = {{0, 0, 0, 1}, {0.09f, 0.09f, 0.09f, 1}, {0.5f, 0.5f, 0.5f, 1}, {2, 1, 0.25f, 1}};
    uint8_t codes[width][4];
    check(gloam_apply(look, &(gloam_pixels){
                                .width = width,
                                .height = 1,
                                .input = light,
                                .input_format = {.format = VK_FORMAT_R32G32B32A32_SFLOAT},
                                .output = codes,
                                .output_format = {.format = VK_FORMAT_R8G8B8A8_UNORM},
                            }));
    for (int x = 0; x < width; ++x) printf("%d %d %d\n", codes[x][0], codes[x][1], codes[x][2]);
    gloam_look_free(look);
}
