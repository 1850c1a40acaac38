// gloam's own textures. Each is computed once, and repeats without a seam.

// Smooth noise from -1 to 1, with `cells` features across the texture.
float tiling_noise(vec2 uv, ivec2 cells, uint seed) {
    vec2 position = fract(uv) * vec2(cells);
    ivec2 low = ivec2(position) % cells;
    ivec2 high = (low + 1) % cells;
    vec2 t = smoothstep(0.0, 1.0, fract(position));
    float top = mix(random(low, seed), random(ivec2(high.x, low.y), seed), t.x);
    float bottom = mix(random(ivec2(low.x, high.y), seed), random(high, seed), t.x);
    return 2.0 * mix(top, bottom, t.y) - 1.0;
}

float octaves(vec2 uv, ivec2 cells, int count, uint seed) {
    float sum = 0.0;
    float weight = 0.5;
    for (int i = 0; i < count; ++i) {
        sum += weight * tiling_noise(uv + 0.37 * float(i), cells << i, seed + uint(i));
        weight *= 0.55;
    }
    return sum;
}

// The paper's tooth, lit from the top left.
float tooth(vec2 uv) {
    const ivec2 cells = ivec2(160, 112);
    return octaves(uv, cells, 3, 10u) - octaves(uv + vec2(1.0 / 1024.0, 1.0 / 512.0), cells, 3, 10u);
}

vec4 paper(Pixel pixel) {
    float mottle = octaves(pixel.uv, ivec2(12, 6), 4, 20u);
    return vec4(vec3(0.905, 0.9, 0.895) + 0.075 * tooth(pixel.uv) + 0.012 * mottle, 1.0);
}

vec4 watercolor(Pixel pixel) {
    vec2 warped = pixel.uv + 0.04 * vec2(octaves(pixel.uv, ivec2(8, 4), 5, 30u), octaves(pixel.uv, ivec2(8, 4), 5, 40u));
    float wash = octaves(warped, ivec2(6, 3), 6, 50u);
    // Pigment gathers where a puddle dried.
    float tide_line = exp(-900.0 * wash * wash) * saturate(0.5 + octaves(pixel.uv, ivec2(10, 5), 2, 60u));
    float pigment = 0.07 * wash + 0.03 * tide_line - 0.1 * tooth(pixel.uv);
    return vec4(vec3(0.92, 0.915, 0.905) - pigment, 1.0);
}

// Unpacks the table of blue_noise.cpp.
float blue_noise(Pixel pixel) {
    int place = pixel.index.y * 64 + pixel.index.x;
    int rank = (int(params.ranks[place / 8][place / 2 % 4]) >> (place % 2 * 12)) & 4095;
    return (float(rank) + 0.5) / 4096.0;
}

// Unpacks the bitmaps of glyphs.cpp.
float glyph_strip(Pixel pixel) {
    int two_rows = int(params.bitmaps[pixel.index.x / 8][pixel.index.y / 2]);
    return float((two_rows >> (pixel.index.y % 2 * 8 + pixel.index.x % 8)) & 1);
}
