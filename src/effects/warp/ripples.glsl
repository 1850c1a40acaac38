// Refraction moves the picture by the surface's slope, and gathers light under its crests.
vec3 ripples(Pixel pixel) {
    vec2 outward = pixel.uv - params.center;
    float radius = max(length(outward * vec2(float(frame.size.x) / float(frame.size.y), 1.0)), 1e-6);
    float phase = 2.0 * pi * fract(radius / params.wavelength - fract(params.speed * frame.time));
    // The surface is level at the centre, or it would tear there.
    float height = exp(-radius / params.reach) * smoothstep(0.0, params.wavelength, radius);
    vec3 color = color_sample(pixel.uv + outward * (params.amount * height * sin(phase) / radius));
    return color * (1.0 + params.shading * height * cos(phase));
}
