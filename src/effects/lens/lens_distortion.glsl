vec3 lens_distortion(Pixel pixel) {
    vec2 outward = pixel.uv - 0.5;
    outward *= params.scale * (1.0 + dot(outward * outward, params.bend));
    vec3 color = color_sample(0.5 + outward);
    if (options.fit) return color;
    vec2 covered = saturate((0.5 - abs(outward)) * vec2(color_size) + 0.5);
    return color * (covered.x * covered.y);
}
