float edges_from_luminance(vec3 color) { return luminance(color); }
float edges_from_green(vec3 color) { return color.g; }

// In whole 8-bit codes. Half floats hold those exactly, so no decision below hangs on how an image was stored.
float luma(vec3 color) {
    return round(255.0 * saturate(options.edges_from(color)));
}

// Walks along an edge until luma leaves `middle` by `tolerance`. Gives the pixels walked and the last difference.
vec2 edge_end(vec2 uv, vec2 along, float middle, float tolerance) {
    float walked = 1.0;
    float difference = luma_sample(uv + along) - middle;
    for (int i = 1; i < 10 && abs(difference) < tolerance; ++i) {
        walked += i == 1 ? 1.5 : i == 9 ? 4.0 : 2.0;
        difference = luma_sample(uv + along * walked) - middle;
    }
    return vec2(abs(difference) < tolerance ? walked + 8.0 : walked, difference);
}

vec3 fxaa(Pixel pixel) {
    ivec2 here = pixel.index;
    vec3 color = color_texel(here);
    float center = luma_texel(here);
    // Left, right, above and below.
    vec4 sides = vec4(luma_texel(here - ivec2(1, 0)), luma_texel(here + ivec2(1, 0)), luma_texel(here - ivec2(0, 1)),
                      luma_texel(here + ivec2(0, 1)));
    float high = max(max3(sides.xyz), max(sides.w, center));
    float contrast = high - min(min3(sides.xyz), min(sides.w, center));
    if (contrast < max(255.0 * params.dark_threshold, params.threshold * high)) return color;

    // Top left, top right, bottom left and bottom right.
    vec4 corners = vec4(luma_texel(here - 1), luma_texel(here + ivec2(1, -1)), luma_texel(here + ivec2(-1, 1)),
                        luma_texel(here + 1));
    vec3 down_columns = vec3(corners.xy + corners.zw - 2.0 * sides.xy, sides.z + sides.w - 2.0 * center);
    vec3 along_rows = vec3(corners.xz + corners.yw - 2.0 * sides.zw, sides.x + sides.y - 2.0 * center);
    bool is_horizontal = dot(abs(down_columns) - abs(along_rows), vec3(1.0, 1.0, 2.0)) >= 0.0;

    vec2 pair = is_horizontal ? sides.zw : sides.xy;
    bool is_ahead = abs(pair.y - center) >= abs(pair.x - center);
    float other = is_ahead ? pair.y : pair.x;
    ivec2 across = (is_horizontal ? ivec2(0, 1) : ivec2(1, 0)) * (is_ahead ? 1 : -1);

    vec2 texel = 1.0 / vec2(luma_size);
    vec2 on_edge = pixel.uv + 0.5 * vec2(across) * texel;
    vec2 along = vec2(abs(across.yx)) * texel;
    float middle = 0.5 * (center + other);
    // Filtered values are multiples of a quarter, so this is a margin against rounding and no more.
    float tolerance = 0.25 * abs(other - center) - 0.125;
    vec2 ahead = edge_end(on_edge, along, middle, tolerance);
    vec2 behind = edge_end(on_edge, -along, middle, tolerance);
    vec2 nearer = ahead.x <= behind.x ? ahead : behind;
    // The edge steps away from this pixel there, so it is the neighbour that blends.
    if ((nearer.y > -0.125) == (center >= middle)) return color;

    float surround = dot(2.0 * sides + corners, vec4(1.0 / 12.0));
    float detail = smoothstep(0.0, 1.0, abs(surround - center) / contrast);
    float blend = max(params.subpixel * detail * detail, 0.5 - nearer.x / (ahead.x + behind.x));
    return mix(color, color_texel(here + across), blend);
}
