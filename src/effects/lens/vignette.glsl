float clear_share(Pixel pixel) {
    vec2 outward = pow(saturate(abs(pixel.uv - params.center) * params.per_radius), vec2(2.0 * params.squareness));
    return pow(saturate(1.0 - outward.x - outward.y), params.falloff);
}

vec3 vignette(vec3 color, float clear) {
    return mix(params.color, color, clear);
}
