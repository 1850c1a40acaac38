// Transfer functions and luminance. This file compiles as GLSL and, through transfer.cpp, as C++.
// Linear values are relative to white. Curves are mirrored about zero, so that colours outside the gamut survive.

float luminance(vec3 rgb) {
    return dot(rgb, vec3(0.2126f, 0.7152f, 0.0722f));
}

// IEC 61966-2-1, continued above 1.
float srgb_decode(float x) {
    float curved = pow(abs(x) * (1.0f / 1.055f) + 0.055f / 1.055f, 2.4f);
    return abs(x) <= 0.04045f ? x * (1.0f / 12.92f) : x < 0.0f ? -curved : curved;
}

float srgb_encode(float x) {
    float curved = 1.055f * pow(abs(x), 1.0f / 2.4f) - 0.055f;
    return abs(x) <= 0.0031308f ? x * 12.92f : x < 0.0f ? -curved : curved;
}

vec3 srgb_decode(vec3 c) {
    return vec3(srgb_decode(c.x), srgb_decode(c.y), srgb_decode(c.z));
}

vec3 srgb_encode(vec3 c) {
    return vec3(srgb_encode(c.x), srgb_encode(c.y), srgb_encode(c.z));
}

// SMPTE ST 2084. The linear side is in cd/m^2.
const float pq_peak = 10000.0f;
const float pq_m1 = 2610.0f / 16384.0f;
const float pq_m2 = 2523.0f / 32.0f;
const float pq_c1 = 107.0f / 128.0f;
const float pq_c2 = 2413.0f / 128.0f;
const float pq_c3 = 2392.0f / 128.0f;

vec3 pq_decode(vec3 signal) {
    vec3 root = pow(clamp(signal, 0.0f, 1.0f), vec3(1.0f / pq_m2));
    return pq_peak * pow(max(root - pq_c1, 0.0f) / (pq_c2 - pq_c3 * root), vec3(1.0f / pq_m1));
}

vec3 pq_encode(vec3 nits) {
    vec3 power = pow(clamp(nits / pq_peak, 0.0f, 1.0f), vec3(pq_m1));
    return pow((pq_c1 + pq_c2 * power) / (1.0f + pq_c3 * power), vec3(pq_m2));
}

// `transfer` is a Transfer of encoding.hpp, and `white` its white in cd/m^2.
const float scrgb_unit = 80.0f;

vec3 transfer_decode(vec3 stored, int transfer, float white) {
    if (transfer == 1) return srgb_decode(stored);
    if (transfer == 2) return pq_decode(stored) / white;
    return transfer == 3 ? stored * (scrgb_unit / white) : stored;
}

vec3 transfer_encode(vec3 light, int transfer, float white) {
    if (transfer == 1) return srgb_encode(light);
    if (transfer == 2) return pq_encode(light * white);
    return transfer == 3 ? light * (white / scrgb_unit) : light;
}
