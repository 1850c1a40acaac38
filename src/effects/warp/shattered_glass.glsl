// Straight cracks run out from the impact. Each wedge between two of them is cut across by cracks of its own.

float chance(int wedge, int ring, int purpose) {
    return random(ivec2((wedge + params.cracks) % params.cracks, ring), uint(8 * params.seed + purpose));
}

// In turns.
float crack_angle(int crack) {
    return (float(crack) + 0.9 * chance(crack, 0, 0)) / float(params.cracks);
}

vec2 direction(float turns) {
    return vec2(cos(2.0 * pi * turns), sin(2.0 * pi * turns));
}

// A logarithm.
float ring_radius(int wedge, int ring) {
    return (float(ring) + 0.9 * chance(wedge, ring, 1)) * params.ring_step;
}

// The view through a shard, which is tilted at random.
vec3 through(int wedge, int ring, vec2 uv, vec2 heights) {
    vec2 tilt = 2.0 * vec2(chance(wedge, ring, 2), chance(wedge, ring, 3)) - 1.0;
    vec2 shifted = uv + params.amount * tilt / heights;
    return color_sample(1.0 - abs(1.0 - abs(shifted))) * (1.0 + 0.2 * params.glint * tilt.y);
}

vec3 shattered_glass(Pixel pixel) {
    vec2 heights = vec2(float(frame.size.x) / float(frame.size.y), 1.0);
    vec2 point = (pixel.uv - params.center) * heights;
    float turns = point == vec2(0.0) ? 0.0 : fract(atan(point.y, point.x) / (2.0 * pi));
    int wedge = int(turns * float(params.cracks));
    if (turns < crack_angle(wedge)) --wedge;
    vec2 first = direction(crack_angle(wedge));
    vec2 second = direction(crack_angle(wedge + 1));
    vec2 to_sides = abs(vec2(first.x * point.y - first.y * point.x, second.x * point.y - second.y * point.x));

    float lean = chance(wedge, 0, 4);
    float along = max(dot(point, normalize(mix(first, second, 2.0 * lean - 0.5))), 1e-4);
    int ring = int(floor(log2(along) / params.ring_step));
    if (log2(along) < ring_radius(wedge, ring)) --ring;
    vec2 to_ends = abs(along - exp2(vec2(ring_radius(wedge, ring), ring_radius(wedge, ring + 1))));

    // Shards fade into one shared view under the crack, so that its edges are smooth.
    float gap = min(min(to_sides.x, to_sides.y), min(to_ends.x, to_ends.y));
    float width = max(0.0015, 1.0 / float(frame.size.y));
    float crack = saturate(1.0 - gap / width);
    vec3 behind = color_sample(pixel.uv);
    vec3 lit = behind * (1.0 + params.glint) + 0.5 * params.glint * luminance(behind);
    return mix(through(wedge, ring, pixel.uv, heights), lit, crack);
}
