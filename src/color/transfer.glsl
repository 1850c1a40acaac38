// Transfer functions and luminance. This file compiles as GLSL and, through transfer.cpp, as C++.
// Linear values are relative to white. Curves are mirrored about zero, so that colours outside the gamut survive.

float luminance(vec3 rgb) {
    return dot(rgb, vec3(0.2126f, 0.7152f, 0.0722f));
}

// IEC 61966-2-1, continued above 1.
vec3 srgb_power(vec3 x) { return pow(x, vec3(2.4f)); }
vec3 srgb_root(vec3 x) { return pow(x, vec3(1.0f / 2.4f)); }

vec3 srgb_decode(vec3 c) {
    vec3 curved = srgb_power(abs(c) * (1.0f / 1.055f) + 0.055f / 1.055f);
    vec3 mirrored = mix(curved, -curved, lessThan(c, vec3(0.0f)));
    return mix(mirrored, c * (1.0f / 12.92f), lessThanEqual(abs(c), vec3(0.04045f)));
}

vec3 srgb_encode(vec3 c) {
    vec3 curved = 1.055f * srgb_root(abs(c)) - 0.055f;
    vec3 mirrored = mix(curved, -curved, lessThan(c, vec3(0.0f)));
    return mix(mirrored, c * 12.92f, lessThanEqual(abs(c), vec3(0.0031308f)));
}

float srgb_decode(float x) { return srgb_decode(vec3(x)).x; }
float srgb_encode(float x) { return srgb_encode(vec3(x)).x; }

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

// ARIB STD-B67: 1 is at signal 0.5, and 12 at signal 1.
const float hlg_a = 0.17883277f;
const float hlg_b = 0.28466892f;
const float hlg_c = 0.55991073f;
const float hlg_range = 12.0f;

vec3 hlg_decode(vec3 signal) {
    vec3 level = min(abs(signal), 4.0f);
    vec3 curved = exp((level - hlg_c) * (1.0f / hlg_a)) + hlg_b;
    return sign(signal) * mix(4.0f * level * level, curved, greaterThan(level, vec3(0.5f)));
}

vec3 hlg_encode(vec3 light) {
    vec3 level = abs(light);
    vec3 curved = hlg_a * log(max(level, 1.0f) - hlg_b) + hlg_c;
    return sign(light) * mix(0.5f * sqrt(level), curved, greaterThan(level, vec3(1.0f)));
}

// BT.2100's reference display, whose gamma works on Rec.2020 luminance. The linear side is in cd/m^2.
const float hlg_display_peak = 1000.0f;
const float hlg_display_gamma = 1.2f;

vec3 with_luminance_raised(vec3 rec2020, float exponent) {
    return rec2020 * pow(max(dot(rec2020, vec3(0.2627f, 0.678f, 0.0593f)), 1e-12f), exponent - 1.0f);
}

vec3 hlg_display_decode(vec3 signal) {
    return hlg_display_peak * with_luminance_raised(hlg_decode(max(signal, 0.0f)) / hlg_range, hlg_display_gamma);
}

vec3 hlg_display_encode(vec3 nits) {
    vec3 shown = clamp(nits / hlg_display_peak, 0.0f, 1.0f);
    return hlg_encode(hlg_range * with_luminance_raised(shown, 1.0f / hlg_display_gamma));
}

// ACEScct's curve (S-2016-001). Its straight toe goes on below zero.
const float log_toe_slope = 10.5402377416545f;
const float log_toe_offset = 0.0729055341958355f;

vec3 log_decode(vec3 signal) {
    vec3 curved = exp2(min(signal, 2.5f) * 17.52f - 9.72f);
    return mix((signal - log_toe_offset) / log_toe_slope, curved, greaterThan(signal, vec3(0.155251141552511f)));
}

vec3 log_encode(vec3 light) {
    const float toe_end = 0.0078125f;
    vec3 curved = (log2(max(light, toe_end)) + 9.72f) * (1.0f / 17.52f);
    return mix(light * log_toe_slope + log_toe_offset, curved, greaterThan(light, vec3(toe_end)));
}

// `transfer` is a Transfer of encoding.hpp, and `white` its white in cd/m^2.
const float scrgb_unit = 80.0f;

vec3 transfer_decode(vec3 stored, int transfer, float white) {
    if (transfer == 1) return srgb_decode(stored);
    if (transfer == 2) return pq_decode(stored) / white;
    if (transfer == 4) return hlg_display_decode(stored) / white;
    if (transfer == 5) return hlg_decode(stored);
    if (transfer == 6) return log_decode(stored);
    return transfer == 3 ? stored * (scrgb_unit / white) : stored;
}

vec3 transfer_encode(vec3 light, int transfer, float white) {
    if (transfer == 1) return srgb_encode(light);
    if (transfer == 2) return pq_encode(light * white);
    if (transfer == 4) return hlg_display_encode(light * white);
    if (transfer == 5) return hlg_encode(light);
    if (transfer == 6) return log_encode(light);
    return transfer == 3 ? light * (white / scrgb_unit) : light;
}
