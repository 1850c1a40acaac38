// gloam's own hatching. Each texture is computed once, and repeats without a seam.

const int stroke_rows = 32;
const float row_spacing = 8.0;  // texels

// A smooth curve from -1 to 1 along one stroke, with `turns` features across the texture.
float wander(float u, int row, int turns, uint seed) {
    float position = fract(u + random(ivec2(0, row), seed + 100u)) * float(turns);
    int cell = int(position);
    float from = random(ivec2(cell % turns, row), seed);
    float to = random(ivec2((cell + 1) % turns, row), seed);
    return 2.0 * mix(from, to, smoothstep(0.0, 1.0, fract(position))) - 1.0;
}

// How much ink covers a texel. `width` and `sway` are in texels; the hand presses and lifts `lifts` times along a
// row, and the width varies by `pressure` with it.
float strokes(vec2 uv, float width, float sway, int lifts, float pressure) {
    float y = uv.y * float(stroke_rows);
    float cover = 0.0;
    for (int row = int(y) - 1; row <= int(y) + 1; ++row) {
        int wrapped = (row + stroke_rows) % stroke_rows;
        float distance = abs((y - float(row) - 0.5) * row_spacing - sway * wander(uv.x, wrapped, 3, 1u));
        float own_width = max(width * (1.0 + pressure * wander(uv.x, wrapped, lifts, 2u)), 0.0);
        cover = max(cover, clamp(0.5 * own_width - distance + 0.5, 0.0, min(own_width, 1.0)));
    }
    return cover;
}

float pen(Pixel pixel) {
    return 1.0 - 0.95 * strokes(pixel.uv, 1.4, 1.2, 5, 0.4);
}

float pencil(Pixel pixel) {
    float tooth = mix(0.45, 0.9, random(pixel.index, 3u));
    float faint = 0.5 * strokes(fract(pixel.uv + 0.39), 1.2, 3.0, 6, 1.0);
    return 1.0 - tooth * max(strokes(pixel.uv, 2.2, 2.5, 4, 0.7), faint);
}

float brush(Pixel pixel) {
    return 1.0 - strokes(pixel.uv, 3.2, 1.5, 4, 1.0);
}

float dashes(Pixel pixel) {
    return 1.0 - 0.95 * strokes(pixel.uv, 1.2, 1.5, 20, 2.2);
}

float solid() {
    return 0.0;
}
