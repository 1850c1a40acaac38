// KHR_lights_punctual's falloff. This file compiles as GLSL and, through light.cpp, as C++.

// From candela to lux. A `range` of 0 is no limit.
float distance_falloff(float distance_squared, float range) {
    float share = range > 0.0f ? distance_squared / (range * range) : 0.0f;
    return clamp(1.0f - share * share, 0.0f, 1.0f) / max(distance_squared, 1e-6f);
}

// `cosine` is of the angle from the light's axis.
float cone_falloff(float cosine, vec2 cone) {
    float inside = clamp(cosine * cone.x + cone.y, 0.0f, 1.0f);
    return inside * inside;
}
