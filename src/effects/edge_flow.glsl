// The structure tensor (E, F; F, G), as (G - E, -2 F, E + G), summed over a block of 2x2 pixels.
// Sobel's filter is a difference of the picture at a pixel's four corners, and a block has only nine corners.
vec3 structure_tensor(Pixel pixel) {
    vec2 texel = 1.0 / vec2(source_size);
    vec3 corners[3][3];
    [[unroll]] for (int y = 0; y < 3; ++y) {
        [[unroll]] for (int x = 0; x < 3; ++x) {
            corners[y][x] = vec3(source_sample(vec2(2 * pixel.index + ivec2(x, y)) * texel));
        }
    }
    // With the diagonal differences a and b, the gradient is (a + b, a - b).
    vec3 sums = vec3(0.0);
    [[unroll]] for (int y = 0; y < 2; ++y) {
        [[unroll]] for (int x = 0; x < 2; ++x) {
            vec3 a = corners[y + 1][x + 1] - corners[y][x];
            vec3 b = corners[y][x + 1] - corners[y + 1][x];
            sums += vec3(dot(a, a), dot(b, b), dot(a, b));
        }
    }
    // The scale keeps both the faintest slope and the hardest edge within half floats.
    float trace = sums.x + sums.y;
    return vec3(-2.0 * sums.z, sums.y - sums.x, trace) * (256.0 / max(1.0, trace / 128.0));
}

vec2 edge_flow(Pixel pixel) {
    vec2 texel = 1.0 / vec2(tensor_size);
    // A slope well below one 8-bit code has no direction.
    vec3 sum = vec3(0.0, 0.0, 1e-3);
    for (int y = 0; y < params.tap_count; ++y) {
        for (int x = 0; x < params.tap_count; ++x) {
            vec2 offset = vec2(params.taps[x].x, params.taps[y].x);
            sum += params.taps[x].y * params.taps[y].y * tensor_sample(pixel.uv + offset * texel);
        }
    }
    return sum.xy / sum.z;
}
