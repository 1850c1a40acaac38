// Three independent numbers from -0.5 to 0.5, out of one hash.
vec3 grain_at(uint key) {
    uint bits = hash(key);
    return (vec3(bits >> 22, (bits >> 11) & 1023u, bits & 1023u) - 511.5) / 1024.0;
}

// Value noise on a lattice of triangles, scaled to a variance of 1 everywhere, so that the lattice does not show.
vec3 noise(vec2 position, uint seed) {
    const uvec2 strides = uvec2(0x9e3779b1u, 0x85ebca77u);
    vec2 within = fract(position);
    uvec2 cell = uvec2(ivec2(floor(position)));
    uint key = cell.x * strides.x + cell.y * strides.y + seed;
    float far = min(within.x, within.y);
    float side = abs(within.x - within.y);
    vec3 weights = vec3(1.0 - side - far, side, far);
    vec3 sum = weights.x * grain_at(key) + weights.y * grain_at(key + (within.x > within.y ? strides.x : strides.y)) +
               weights.z * grain_at(key + strides.x + strides.y);
    return sum * inversesqrt(dot(weights, weights) / 12.0);
}

vec3 film_grain(vec3 color, Pixel pixel) {
    // The margin keeps rounding from showing one frame's grain twice in a video of the same rate.
    uint seed = hash(uint(int(floor(frame.time * params.frame_rate + 0.25))));
    vec2 position = vec2(pixel.index);
    vec3 own = noise(vec2(dot(position, params.axes.xy), dot(position, params.axes.zw)), seed);
    vec3 grain = own.rrr;
    if (options.has_color) {
        float common_grain = (own.r + own.g + own.b) * inversesqrt(3.0);
        grain = common_grain + params.color * (own - common_grain);
    }
    float amount = params.amount * (1.0 - params.highlight_fade * sqrt(saturate(luminance(color))));
    return color * max(1.0 + amount * grain, 0.0);
}
