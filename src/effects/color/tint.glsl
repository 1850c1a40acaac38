vec3 glass_fixed() {
    return params.color;
}

vec3 glass_cycling() {
    vec3 hcv = hcv_from_rgb(params.color);
    return hcv.z + hcv.y * (pure_hue(fract(hcv.x + frame.time / params.cycle)) - 1.0);
}

vec3 tint(vec3 color) {
    return mix(color, vec3(luminance(color)), params.monochrome) * options.glass();
}
