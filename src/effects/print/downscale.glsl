// Cells start at the top left, so those at the right and bottom may be cut short.

vec3 cell_center(Pixel pixel) {
    return color_texel(pixel.index * options.cell_size + options.cell_size / 2);
}

vec3 cell_mean(Pixel pixel) {
    ivec2 place = pixel.index;
    int first = place[options.axis] * options.cell_size;
    int count = min(options.cell_size, color_size[options.axis] - first);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < count; ++i) {
        place[options.axis] = first + i;
        sum += color_texel(place);
    }
    return sum / float(count);
}

vec3 blocks(Pixel pixel) {
    return cells_texel(ivec2(uvec2(pixel.index) / uint(options.cell_size)));
}

vec3 smoothed(Pixel pixel) {
    return cells_sample((vec2(pixel.index) + 0.5) / vec2(cells_size * options.cell_size));
}
