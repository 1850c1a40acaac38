vec3 gamma(vec3 color) {
    return signed_pow(color, vec3(params.exponent));
}
