vec3 exposure(vec3 color, float annotation) {
    return color * (annotation > 0.0 ? mix(params.gain, 1.0, annotation) : params.gain);
}
