vec3 cross_sum() {
    return color_at(ivec2(-1, 0)) + color_at(ivec2(1, 0)) + color_at(ivec2(0, -1)) + color_at(ivec2(0, 1));
}

// A sharpened value may reach black and white, but goes no further out than the pixel already was.
vec3 within_range(vec3 sharpened, vec3 center) {
    return lesser(greater(sharpened, min(center, 0.0)), max(center, 1.0));
}

vec3 method_plain(vec3 center) {
    return center + params.amount * (4.0 * center - cross_sum());
}

// Going by rows lets the pixels of a column share this work.
vec3 row_low(int y) { return lesser(lesser(color_at(ivec2(-1, y)), color_at(ivec2(1, y))), color_at(ivec2(0, y))); }
vec3 row_high(int y) { return greater(greater(color_at(ivec2(-1, y)), color_at(ivec2(1, y))), color_at(ivec2(0, y))); }

// Lottes's contrast-adaptive sharpening (AMD FidelityFX), with diagonals.
vec3 method_adaptive(vec3 center) {
    vec3 above = color_at(ivec2(0, -1));
    vec3 below = color_at(ivec2(0, 1));
    vec3 low = lesser(row_low(0), lesser(above, below)) + lesser(row_low(0), lesser(row_low(-1), row_low(1)));
    vec3 high = greater(row_high(0), greater(above, below)) + greater(row_high(0), greater(row_high(-1), row_high(1)));
    vec3 headroom = saturate(lesser(low, 2.0 - high) / max(high, 1e-6));
    // The root starts vertically, which would amplify rounding, so its first 8-bit code is a straight line.
    vec3 weight = params.peak * headroom * inversesqrt(max(headroom, 1.0 / 256.0));
    return within_range((center + weight * cross_sum()) / (1.0 + 4.0 * weight), center);
}

vec3 fade_never(vec3 center, vec3 sharpened, float depth) {
    return sharpened;
}

vec3 fade_with_distance(vec3 center, vec3 sharpened, float depth) {
    return mix(center, sharpened, exp(-max(depth - params.fade_start, 0.0) / params.fade_distance));
}

vec3 sharpen(float depth) {
    vec3 center = color_at(ivec2(0));
    return options.fade(center, options.method(center), depth);
}
