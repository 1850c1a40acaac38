vec3 by_channel(vec3 color) {
    float steps = float(params.levels - 1);
    return floor(color * steps + 0.5) / steps;
}

vec3 by_brightness(vec3 color) {
    float value = max(max3(color), 1e-6);
    return color * (by_channel(vec3(value)).x / value);
}

vec3 posterize(vec3 color) {
    return options.by(color);
}
