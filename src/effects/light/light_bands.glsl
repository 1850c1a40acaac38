// Thin fog gives about this share of a picture's light.
const float haze_share = 0.2;

vec3 haze(vec3 color) {
    return vec3(haze_share * clamp(luminance(color), 0.0, 4.0));
}

vec3 light_bands(vec3 color, vec3 light) {
    light = max(light, 0.0);
    float level = max(luminance(light), 1e-12);
    float stops = params.band_width * round(log2(level / params.pivot) / params.band_width);
    vec3 banded = light * (params.pivot * exp2(stops) / level);
    return color * exp2(params.contrast * clamp(stops, -4.0, 3.0)) + params.amount * banded;
}
