vec3 color_blindness(vec3 color) {
    return params.matrix * color;
}
