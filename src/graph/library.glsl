// What every stage may use without declaring it, besides `frame` and color/transfer.glsl.

struct Pixel {
    ivec2 index;  // from the top left of the stage's output
    vec2 uv;      // its centre, from 0 to 1
};

const float pi = 3.14159265358979;
const float half_max = 65504.0;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
vec2 saturate(vec2 x) { return clamp(x, 0.0, 1.0); }
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }
vec4 saturate(vec4 x) { return clamp(x, 0.0, 1.0); }

float max3(vec3 c) { return max(c.r, max(c.g, c.b)); }
float min3(vec3 c) { return min(c.r, min(c.g, c.b)); }

// min() and max(), for values that are never NaN.
vec3 lesser(vec3 a, vec3 b) { return min(a, b); }
vec3 greater(vec3 a, vec3 b) { return max(a, b); }

// pow(), mirrored about zero, and never so large that later arithmetic overflows.
vec3 signed_pow(vec3 base, vec3 exponent) {
    vec3 magnitude = exp2(min(log2(abs(base)) * exponent, 50.0));
    return mix(magnitude, -magnitude, lessThan(base, vec3(0.0)));
}

// NaN becomes 0, and anything beyond the limit becomes the limit.
vec4 finite(vec4 x, float limit) {
    return mix(clamp(x, -limit, limit), vec4(0.0), isnan(x));
}

// Some drivers truncate when they store half floats; after this there is nothing left to cut.
vec4 round_to_half(vec4 x) {
    return uintBitsToFloat((floatBitsToUint(x) + 0x1000u) & 0xffffe000u);
}

// Three half floats, and in the fourth the next 5, 5 and 4 bits of each. Those fill its fraction and the low bits of
// its exponent, so that it is always an ordinary number, which no driver alters.
vec4 to_extended_halves(vec4 x) {
    uvec3 bits = floatBitsToUint(x.rgb) + uvec3(0x80u, 0x80u, 0x100u);
    uvec3 extra = (bits & uvec3(0x1f00u, 0x1f00u, 0x1e00u)) << uvec3(5, 10, 14);
    return vec4(uintBitsToFloat(bits & 0xffffe000u), 2.0 * uintBitsToFloat(0x38000000u | extra.r | extra.g | extra.b));
}

vec3 from_extended_halves(vec4 texel) {
    uvec3 extra = uvec3(floatBitsToUint(0.5 * texel.a)) >> uvec3(5, 10, 14);
    return uintBitsToFloat(floatBitsToUint(texel.rgb) | (extra & uvec3(0x1f00u, 0x1f00u, 0x1e00u)));
}

// A uniformly distributed 32-bit hash (Wellons's lowbias32 constants).
uint hash(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// From 0 up to 1.
float random(ivec2 cell, uint seed) {
    return float(hash(uint(cell.x) + hash(uint(cell.y) + hash(seed))) >> 8) * (1.0 / 16777216.0);
}

bool is_sky(float depth) {
    return depth >= frame.far;
}

// The point at `depth` metres behind the centre of a frame pixel. The camera looks along -Z, with +Y up.
vec3 view_position(vec2 pixel, float depth) {
    return vec3(pixel * frame.view_from_pixel.xy + frame.view_from_pixel.zw, -1.0) * depth;
}
