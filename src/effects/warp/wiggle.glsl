vec3 wiggle(Pixel pixel) {
    vec2 heights = vec2(float(frame.size.x) / float(frame.size.y), 1.0);
    vec2 turns = (pixel.uv * heights).yx / params.wavelength + fract(params.speed * frame.time);
    // The sway dies away at the frame's edges, beyond which there is nothing to show.
    vec2 room = min(pixel.uv, 1.0 - pixel.uv) * heights;
    return color_sample(pixel.uv + min(params.amount, 0.5 * room) * sin(2.0 * pi * turns) / heights);
}
