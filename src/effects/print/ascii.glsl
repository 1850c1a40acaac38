// The frame pixel at a point of the grid, which has four points along a cell's side.
ivec2 grid_pixel(ivec2 point) {
    return ((2 * point + 1) * options.cell_size) >> 3;
}

// The pixel of the picture that a frame pixel shows.
ivec2 source(ivec2 index) {
    return options.zooms ? ivec2(floor(vec2(index) * params.view.z + params.view.xy)) : index;
}

vec3 seen_at(ivec2 index) {
    ivec2 place = source(index);
    bool is_outside = options.zooms && any(greaterThanEqual(uvec2(place), uvec2(color_size)));
    return saturate(color_texel(place)) * (is_outside ? 0.0 : 1.0);
}

float grid_depth(Pixel pixel) {
    return depth_texel(source(grid_pixel(pixel.index)));
}

// The mean of the pixels at the corners of a box.
vec3 corner_mean(ivec2 low, ivec2 high) {
    return 0.25 * (seen_at(low) + seen_at(ivec2(high.x, low.y)) + seen_at(ivec2(low.x, high.y)) + seen_at(high));
}

float grid_tone(Pixel pixel) {
    return luminance(corner_mean(grid_pixel(pixel.index) - 1, grid_pixel(pixel.index)));
}

bool geometry_none(ivec2 point) { return false; }
bool geometry_found(ivec2 point) { return edges_texel(point) > 0.5; }

float mark(Pixel pixel) {
    vec2 blurred = vec2(0.0);
    [[unroll]] for (int y = -2; y <= 2; ++y) {
        vec3 row = vec3(tones_at(ivec2(0, y)), tones_at(ivec2(-1, y)) + tones_at(ivec2(1, y)),
                        tones_at(ivec2(-2, y)) + tones_at(ivec2(2, y)));
        blurred += vec2(params.narrow[abs(y)] * dot(row, params.narrow), params.wide[abs(y)] * dot(row, params.wide));
    }
    bool is_light = blurred.x - params.line_balance * blurred.y >= params.line_threshold;
    return is_light != options.geometry(pixel.index) ? 1.0 : 0.0;
}

// Strokes are numbered 0 to 3 (upright, level, rising, falling), and -1 is none.
int stroke_never(ivec2 cell_index) {
    return -1;
}

// Gradients are added with their angles doubled, so that both sides of a line agree and texture cancels out.
int stroke_along_marks(ivec2 cell_index) {
    vec2 sum = vec2(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        ivec2 point = 4 * cell_index + ivec2(i % 4, i / 4);
        float falling = marks_texel(point + 1) - marks_texel(point);
        float rising = marks_texel(point + ivec2(1, 0)) - marks_texel(point + ivec2(0, 1));
        // A diagonal border cuts a corner off twice as many squares as it is long.
        sum += vec2(falling * rising, 0.6 * (falling * falling - rising * rising));
    }
    if (length(sum) < max(4.0 * params.edge_length, 0.1)) return -1;
    return abs(sum.x) >= abs(sum.y) ? (sum.x > 0.0 ? 0 : 1) : (sum.y > 0.0 ? 2 : 3);
}

// The ink's colour, and the glyph: a density from 0 to 1, or -1 - stroke.
vec4 cell(Pixel pixel) {
    vec3 seen = corner_mean(grid_pixel(4 * pixel.index + 1), grid_pixel(4 * pixel.index + 2));
    float depth = depth_texel(source(pixel.index * options.cell_size + options.cell_size / 2));
    float haze = options.fades ? max(depth - params.fade_start, 0.0) / params.fade_distance : 0.0;
    vec3 ink = mix(params.background, mix(params.color, seen, params.picture_color), exp(-haze * haze));

    int stroke = options.limits_edges && depth > params.edge_distance ? -1 : options.stroke(pixel.index);
    if (stroke >= 0) return vec4(ink, float(-1 - stroke));
    if (!options.fill) return vec4(params.background, 0.0);
    float density = pow(clamp(luminance(seen) * params.gain, 1e-6, 1.0), params.gamma);
    return vec4(ink, clamp((options.invert ? 1.0 - density : density) + params.bias, 0.0, 0.9999));
}

ivec2 in_strip(int glyph, ivec2 in_cell, int height) {
    return ivec2(uvec2((2 * in_cell + 1) * height) / uint(2 * options.cell_size)) + ivec2(glyph * height, 0);
}

// gloam's strips are floats, and a file's is a colour with an alpha.
float ink_of(float texel) { return texel; }
float ink_of(vec4 texel) { return saturate(texel.g * texel.a); }

vec3 ascii(Pixel pixel) {
    ivec2 cell_index = ivec2(uvec2(pixel.index) / uint(options.cell_size));
    ivec2 in_cell = pixel.index - cell_index * options.cell_size;
    vec4 chosen = cells_texel(cell_index);
    int fill = int(chosen.a * round(float(fills_size.x) / float(fills_size.y)));
    int stroke = int(round(float(strokes_size.x) / float(strokes_size.y))) - 5 - int(chosen.a);
    float ink = chosen.a < 0.0 ? ink_of(strokes_texel(in_strip(stroke, in_cell, strokes_size.y)))
                               : ink_of(fills_texel(in_strip(fill, in_cell, fills_size.y)));
    return mix(params.background, chosen.rgb, ink);
}
