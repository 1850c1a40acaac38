float falloff_linear(float thickness) { return saturate(1.0 - thickness); }
float falloff_exponential(float thickness) { return exp(-thickness); }
float falloff_squared(float thickness) { return exp(-thickness * thickness); }

vec3 fog(vec3 color, float depth) {
    float cover = 1.0 - options.falloff(params.density * max(depth - params.start, 0.0));
    return mix(color, params.color, is_sky(depth) ? cover * params.sky : cover);
}
