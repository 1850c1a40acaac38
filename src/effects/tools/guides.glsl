// Layouts give the pixel of the nearest line, across and down.

vec2 layout_grid(vec2 uv) {
    float parts = float(params.divisions);
    vec2 line = clamp(round(uv * parts), 1.0, max(parts - 1.0, 1.0));
    // The half keeps a division that comes out even from rounding down.
    return params.divisions > 1 ? floor((line * vec2(frame.size) + 0.5) / parts) : vec2(-1e6);
}

vec2 layout_golden(vec2 uv) {
    return floor(mix(vec2(0.381966), vec2(0.618034), step(0.5, uv)) * vec2(frame.size));
}

float lines(Pixel pixel) {
    vec2 away = abs(vec2(pixel.index) - options.layout(pixel.uv) + 0.25);
    return 2.0 * min(away.x, away.y) > float(params.width) ? 0.0 : 1.0;
}

vec3 guides(vec3 color, float on_line) {
    if (on_line == 0.0) return color;
    return options.invert ? 1.0 - saturate(color) : params.color;
}
