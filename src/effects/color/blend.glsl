// `a` is the picture and `b` the layer over it. The formulas are those of the PDF and W3C compositing
// specifications, with Photoshop's soft light.

const float least_divisor = 0.001;

bvec3 branch_channel(vec3 color) { return lessThan(color, vec3(0.5)); }
bvec3 branch_luminance(vec3 color) { return bvec3(luminance(color) < 0.5); }

vec3 by_half(vec3 decider, vec3 dark, vec3 light) {
    return mix(light, dark, options.branch(decider));
}

vec3 mode_normal(vec3 a, vec3 b) { return b; }
vec3 mode_darken(vec3 a, vec3 b) { return min(a, b); }
vec3 mode_multiply(vec3 a, vec3 b) { return a * b; }
vec3 mode_color_burn(vec3 a, vec3 b) { return 1.0 - (1.0 - a) / (b + least_divisor); }
vec3 mode_linear_burn(vec3 a, vec3 b) { return a + b - 1.0; }
vec3 mode_darker_color(vec3 a, vec3 b) { return luminance(b) < luminance(a) ? b : a; }
vec3 mode_lighten(vec3 a, vec3 b) { return max(a, b); }
vec3 mode_screen(vec3 a, vec3 b) { return a + b - a * b; }
vec3 mode_color_dodge(vec3 a, vec3 b) { return a / (1.0 + least_divisor - b); }
vec3 mode_add(vec3 a, vec3 b) { return a + b; }
vec3 mode_lighter_color(vec3 a, vec3 b) { return luminance(b) > luminance(a) ? b : a; }
vec3 mode_difference(vec3 a, vec3 b) { return abs(a - b); }
vec3 mode_exclusion(vec3 a, vec3 b) { return a + b - 2.0 * a * b; }
vec3 mode_subtract(vec3 a, vec3 b) { return max(a - b, 0.0); }
vec3 mode_divide(vec3 a, vec3 b) { return a / max(b, least_divisor); }
vec3 mode_linear_light(vec3 a, vec3 b) { return a + 2.0 * b - 1.0; }
vec3 mode_hard_mix(vec3 a, vec3 b) { return step(1.0, a + b); }

vec3 doubled_screen(vec3 a, vec3 b) { return 1.0 - 2.0 * (1.0 - a) * (1.0 - b); }
vec3 mode_overlay(vec3 a, vec3 b) { return by_half(a, 2.0 * a * b, doubled_screen(a, b)); }
vec3 mode_hard_light(vec3 a, vec3 b) { return by_half(b, 2.0 * a * b, doubled_screen(a, b)); }
vec3 mode_inverse_hard_light(vec3 a, vec3 b) { return by_half(b, doubled_screen(a, b), 2.0 * a * b); }
vec3 mode_pin_light(vec3 a, vec3 b) { return by_half(b, min(a, 2.0 * b), max(a, 2.0 * b - 1.0)); }

vec3 mode_soft_light(vec3 a, vec3 b) {
    return a + (2.0 * b - 1.0) * by_half(b, a - a * a, sqrt(a) - a);
}

// Burns under a dark layer and dodges under a light one, with one division.
vec3 burn_or_dodge(vec3 a, vec3 b, float slope, float dark_base, float light_base) {
    vec3 ratio = by_half(b, a - 1.0, a) / (by_half(b, b, 1.0 - b) + least_divisor);
    return by_half(b, vec3(dark_base), vec3(light_base)) + slope * ratio;
}

vec3 mode_vivid_light(vec3 a, vec3 b) { return burn_or_dodge(a, b, 0.5, 1.0, 0.0); }
vec3 mode_acerola_light(vec3 a, vec3 b) { return burn_or_dodge(a, b, 0.25, 0.75, 0.25); }

float luma(vec3 color) {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

// Shifts the colour to this luma, and then desaturates it as far as it takes to fit 0..1.
vec3 with_luma(vec3 color, float target) {
    vec3 chroma = color - luma(color);
    float fit = min(target / max(-min3(chroma), 1e-6), (1.0 - target) / max(max3(chroma), 1e-6));
    return target + chroma * min(fit, 1.0);
}

vec3 with_spread_of(vec3 color, vec3 model) {
    return (color - min3(color)) * (max3(model) - min3(model)) / max(max3(color) - min3(color), 1e-4);
}

vec3 mode_hue(vec3 a, vec3 b) { return with_luma(with_spread_of(b, a), luma(a)); }
vec3 mode_saturation(vec3 a, vec3 b) { return with_luma(with_spread_of(a, b), luma(a)); }
vec3 mode_color(vec3 a, vec3 b) { return with_luma(b, luma(a)); }
vec3 mode_luminosity(vec3 a, vec3 b) { return with_luma(a, luma(b)); }

vec4 layer_picture(vec3 color, Pixel pixel) { return vec4(color, 1.0); }
vec4 layer_color(vec3 color, Pixel pixel) { return vec4(params.tint, 1.0); }

vec4 layer_texture(vec3 color, Pixel pixel) {
    return pattern_sample((vec2(pixel.index) + 0.5) / (params.texture_scale * vec2(pattern_size))) * vec4(params.tint, 1.0);
}

vec3 blend(vec3 color, float applies, Pixel pixel) {
    vec4 layer = options.layer(color, pixel);
    vec3 blended;
    if (options.unbounded && !options.clip) {
        blended = options.mode(color, layer.rgb);
    } else {
        blended = saturate(options.mode(saturate(color), saturate(layer.rgb)));
        // A highlight is blended as white, and gets its excess back in proportion. Negative values are kept.
        if (!options.clip) blended = blended * max(color, 1.0) + min(color, 0.0);
    }
    float coverage = applies * layer.a;
    return coverage == 1.0 ? blended : mix(color, blended, coverage);
}
