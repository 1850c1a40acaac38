// Conversions from the input, between signals, and to the output.

// Far above the sun in any unit that gloam uses, and small enough to square.
const float input_limit = 1e12;

vec3 load(vec4 stored) {
    return options.is_float ? finite(stored, options.is_half ? half_max : input_limit).rgb : stored.rgb;
}

vec3 stored_color(vec4 stored) {
    return stored.rgb;
}

// Four filtered reads stand for the pixel's area.
vec3 resample(Pixel pixel) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) sum += color_sample(pixel.uv + (vec2(i & 1, i >> 1) - 0.5) * params.spread);
    return 0.25 * sum;
}

vec3 decode(vec3 color) {
    vec3 light = transfer_decode(color, options.transfer, params.white);
    return options.other_primaries ? params.primaries * light : light;
}

vec3 encode(vec3 color) {
    return transfer_encode(options.other_primaries ? params.primaries * color : color, options.transfer, params.white);
}

vec3 to_light(vec3 color) {
    return srgb_decode(color);
}

vec3 to_encoded(vec3 color) {
    return srgb_encode(color);
}

vec3 rescale(vec3 color) {
    return color * params.factor;
}

vec3 limit(vec3 color) {
    return min(color, params.headroom);
}

// Roberts's R2 sequence, in fixed point. It spans just under one code, so that whole codes stay as they are.
vec3 dither_output(vec3 color, Pixel pixel) {
    uint turn = uint(pixel.index.x) * 3242174889u + uint(pixel.index.y) * 2447445414u;
    return color + (uintBitsToFloat(0x3f800000u | (turn >> 9)) - 1.5) * (0.98 * params.code);
}

// Exact at both ends, which mix() need not be.
vec3 look_opacity(vec3 color, vec3 untouched) {
    return params.opacity <= 0.0 ? untouched : params.opacity < 1.0 ? mix(untouched, color, params.opacity) : color;
}

vec3 spare_interface(vec3 color, vec3 untouched, float mask) {
    return mask >= 1.0 ? untouched : mask > 0.0 ? mix(color, untouched, mask) : color;
}

vec4 store(vec3 color) {
    return vec4(color, 1.0);
}

vec4 store_with_alpha(vec3 color, vec4 stored) {
    return vec4(color, stored.a);
}
