vec3 clamp_picture(vec3 color) {
    return saturate(color);
}
