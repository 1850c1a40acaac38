// A perspective depth buffer with 1 at the near plane. A normal one holds 1 minus that.
float metres_from_reversed(float value, float near, float far) {
    float depth = near * far / mix(near, far, clamp(value, 0.0, 1.0));
    return value > 0.0 && !isnan(value) ? min(depth, far) : far;
}
