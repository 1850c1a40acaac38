vec3 vignette(vec3 color, Pixel pixel) {
    vec2 outward = pow(saturate(abs(pixel.uv - params.center) * params.per_radius), vec2(2.0 * params.squareness));
    return mix(params.color, color, pow(saturate(1.0 - outward.x - outward.y), params.falloff));
}
