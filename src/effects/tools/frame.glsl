// Shapes give the distance outside their edge, in pixels.

float shape_rectangle(vec2 point) {
    vec2 beyond = abs(point) - params.radii + params.corner;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - params.corner;
}

// To first order: the implicit function over its gradient.
float shape_ellipse(vec2 point) {
    vec2 scaled = max(abs(point), 1e-3) / params.radii;
    return (length(scaled) - 1.0) * length(scaled) / length(scaled / params.radii);
}

float paint_outside(float outside) { return outside; }
float paint_inside(float outside) { return 1.0 - outside; }

vec3 paint_frame(vec3 color, Pixel pixel) {
    vec2 from_center = vec2(pixel.index) + 0.5 - params.center;
    vec2 point = vec2(dot(from_center, params.turn), dot(from_center, vec2(-params.turn.y, params.turn.x)));
    float cover = options.paint(smoothstep(-0.5, 0.5, options.shape(point) / max(params.softness, 1e-4)));
    return color * (1.0 - cover) + params.color * cover;
}
