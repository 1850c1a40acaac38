// For lavapipe: quicker forms of the library's functions of the same names, and of its samplers.

// Its min() and max() take three instructions, to treat NaN. `precise` keeps it from turning these into them.
vec3 lesser(vec3 a, vec3 b) {
    precise vec3 result = mix(b, a, lessThan(a, b));
    return result;
}

vec3 greater(vec3 a, vec3 b) {
    precise vec3 result = mix(b, a, greaterThan(a, b));
    return result;
}

// Its pow() takes fifty. A float's bits are nearly its logarithm, so scaling them guesses a root to 3%. A polynomial
// in the guess's error, fitted at Chebyshev nodes, then leaves little more than rounding.

vec3 srgb_power(vec3 x) {
    vec3 guess = intBitsToFloat(ivec3(1277905408.0 - 0.2 * vec3(floatBitsToInt(x))));  // x^(-1/5)
    vec3 square = guess * guess;
    vec3 two_fifths = x * guess * square;
    vec3 error = two_fifths * square - 1.0;
    vec3 error2 = error * error;
    vec3 higher = (0.47989318 - 0.41584386 * error) + error2 * (0.38621961 - 0.35744002 * error);
    return x * x * two_fifths * ((1.00000014 - 0.60000047 * error) + error2 * higher);
}

vec3 srgb_root(vec3 x) {
    vec3 root = sqrt(x);
    vec3 fourth_root = sqrt(root);
    vec3 guess = intBitsToFloat(ivec3(1419900544.0 - vec3(floatBitsToInt(fourth_root)) * (1.0 / 3.0)));  // x^(-1/12)
    vec3 error = fourth_root * guess * (guess * guess) - 1.0;
    vec3 error2 = error * error;
    return root * guess * ((1.0 - 0.33332905 * error) + error2 * (0.22221557 - 0.17448018 * error + 0.1457571 * error2));
}

// Bilinear filtering, with the edge repeated.
struct Quad {
    ivec2 low;
    ivec2 high;
    vec2 fraction;
};

Quad quad_at(vec2 uv, ivec2 size) {
    vec2 position = min(max(uv * vec2(size) - 0.5, 0.0), vec2(size - 1));
    ivec2 low = ivec2(position);
    return Quad(low, min(low + 1, size - 1), position - vec2(low));
}

vec4 blended(vec4 top_left, vec4 top_right, vec4 bottom_left, vec4 bottom_right, vec2 fraction) {
    vec4 top = top_left + (top_right - top_left) * fraction.x;
    vec4 bottom = bottom_left + (bottom_right - bottom_left) * fraction.x;
    return top + (bottom - top) * fraction.y;
}
