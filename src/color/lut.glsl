// Interpolation in LUTs. This file compiles as GLSL and, through lut.cpp, as C++.

// `index` is held just short of the last of `size` entries, so that there always is a next one.
vec3 within_table(vec3 index, int size) {
    return clamp(index, 0.0f, float(size - 1) * 0.99999994f);
}

// The four corners of a cell that surround a colour: (0, 0, 0), `first`, `second` and (1, 1, 1).
struct Tetrahedron {
    ivec3 first;
    ivec3 second;
    vec4 weights;
};

// The path goes along the axes in the order of their fractions. Where two are equal, the corner between has no weight.
Tetrahedron tetrahedron_at(vec3 fraction) {
    float most = max(fraction.x, max(fraction.y, fraction.z));
    float least = min(fraction.x, min(fraction.y, fraction.z));
    float middle = fraction.x + fraction.y + fraction.z - most - least;
    Tetrahedron result;
    result.first = ivec3(equal(fraction, vec3(most)));
    result.second = ivec3(greaterThan(fraction, vec3(least)));
    result.weights = vec4(1.0f - most, most - middle, middle - least, least);
    return result;
}
