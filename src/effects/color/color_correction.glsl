vec3 clip_none(vec3 color) { return color; }
vec3 clip_black(vec3 color) { return max(color, 0.0); }
vec3 clip_black_and_white(vec3 color) { return saturate(color); }

// Both add the brightness too.
vec3 contrast_curve_power(vec3 color) {
    return params.pivot * signed_pow(color * params.per_pivot, params.exponent) + params.brightness;
}

vec3 contrast_curve_linear(vec3 color) {
    return color * params.contrast + params.linear_offset;
}

vec3 color_correction(vec3 color) {
    color = options.clips_white ? params.balance * saturate(saturate(color) * params.gain) : params.exposed_balance * color;
    color = options.clip(options.contrast_curve(options.clip(color))) * params.filter;
    if (options.clips_white) color = saturate(color);
    color = mix(vec3(luminance(color)), color, params.saturation);
    return options.clips_white ? saturate(color) : color;
}
