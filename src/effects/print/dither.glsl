// Patterns give thresholds that are spread evenly from 0 to 1.

// The bits of x ^ y and y, interleaved and reversed.
float pattern_bayer(ivec2 place) {
    int rank = 0;
    [[unroll]] for (int bit = 0; bit < options.bayer_order; ++bit) {
        rank = 4 * rank + 2 * (((place.x ^ place.y) >> bit) & 1) + ((place.y >> bit) & 1);
    }
    return (float(rank) + 0.5) / float(1 << (2 * options.bayer_order));
}

float pattern_image(ivec2 place) {
    return vec4(noise_sample((vec2(place) + 0.5) / vec2(noise_size))).r;
}

vec3 quantized(vec3 value, vec3 nudge) {
    return floor((value + params.bias) * params.steps + nudge + 0.5) * params.step_size;
}

vec3 model_rgb(vec3 color, vec3 nudge) {
    return saturate(quantized(color, nudge));
}

vec3 model_light(vec3 color, vec3 nudge) {
    vec3 value = saturate(color + params.bias);
    vec3 below = min(floor(value * params.steps), params.steps - 1.0);
    vec3 low = srgb_decode(below * params.step_size);
    vec3 share = (srgb_decode(value) - low) / (srgb_decode((below + 1.0) * params.step_size) - low);
    return saturate((below + floor(share + nudge + 0.5)) * params.step_size);
}

vec3 model_hsl(vec3 color, vec3 nudge) {
    return rgb_from_hsl(saturate(quantized(hsl_from_rgb(color), nudge)));
}

ivec2 pattern_offset() {
    uint bits = hash(uint(params.seed) + uint(int(floor(frame.time * params.rate))));
    return ivec2(bits & 255u, (bits >> 8) & 255u);
}

vec3 dither(vec3 color, Pixel pixel) {
    float threshold = options.pattern(options.moves ? pixel.index + pattern_offset() : pixel.index);
    // An image may hold a full 0 or 1, which would speckle black and white.
    return options.model(saturate(color), params.spread * (clamp(threshold, 1e-4, 1.0 - 1e-4) - 0.5));
}
