vec3 chromatic_aberration(Pixel pixel) {
    vec2 outward = (pixel.uv - params.center) * params.per_radius;
    outward *= pow(clamp(dot(outward, outward), 1e-20, 1.0), 0.5 * params.falloff);
    return vec3(color_sample(pixel.uv + outward * params.shift.r).r,
                color_sample(pixel.uv + outward * params.shift.g).g,
                color_sample(pixel.uv + outward * params.shift.b).b);
}
