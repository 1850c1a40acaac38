// Black prints all of the grey, and the other inks what is left.
float colored_ink(float channel, vec3 color) { return (max3(color) - channel) / max(max3(color), 1e-6); }
float ink_cyan(vec3 color) { return colored_ink(color.r, color); }
float ink_magenta(vec3 color) { return colored_ink(color.g, color); }
float ink_yellow(vec3 color) { return colored_ink(color.b, color); }
float ink_black(vec3 color) { return 1.0 - max3(color); }

// The screen is an egg box from 0 to 1, which ink fills up to a level: round dots, a chequer, then round holes.
float plate(vec3 color, Pixel pixel) {
    float amount = saturate(options.ink(saturate(color)) + params.bias);
    if (options.has_gamma) amount = amount > 0.0 ? pow(amount, params.gamma) : 0.0;
    float level = mix(params.least_dot, 1.0, amount);

    vec2 center = vec2(pixel.index) + 0.5;
    vec2 wave = sin(2.0 * pi * (fract(vec2(dot(center, params.axes.xy), dot(center, params.axes.zw)) + 0.5) - 0.5));
    float height = 0.5 + 0.25 * (wave.x + wave.y);
    if (!options.antialias) return height < level || level >= 1.0 ? 1.0 : 0.0;

    // The ramp is a pixel wide, but never reaches past the screen's range: bare paper and solid ink stay clean.
    float slope = 0.5 * pi * params.frequency * sqrt(max(2.0 - dot(wave, wave), 0.1));
    float ramp = min(slope, 2.0 * min(level, 1.0 - level));
    return ramp > 0.0 ? saturate(0.5 + (level - height) / ramp) : level;
}

float shifted(Pixel pixel) {
    return dots_texel(pixel.index + ivec2(floor(0.5 - params.offset)));
}

vec3 halftone(float cyan, float magenta, float yellow, float black) {
    return params.paper * (1.0 - vec3(cyan, magenta, yellow)) * (1.0 - black);
}
