// Two power curves that meet at the midpoint. Black, white and anything beyond them stay.
vec3 high_contrast(vec3 color) {
    float mean = clamp((color.r + color.g + color.b) / 3.0, 1e-6, 1.0 - 1e-6);
    float end = mean < params.midpoint ? 0.0 : 1.0;
    float kept = pow((mean - end) / (params.midpoint - end), params.contrast - 1.0);
    // Dark pixels are scaled, which keeps their saturation. Light ones are lifted by as much as there is room for.
    return end == 0.0 ? color * kept : color + (1.0 - kept) * saturate(1.0 - color);
}
