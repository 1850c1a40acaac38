// What shines around the light is smeared away from it, at a quarter of the frame's size (Mitchell, "Volumetric Light
// Scattering as a Post-Process", 2007).

// The light's place in frame pixels, and how much of it counts.
vec3 light_on_screen() {
    return vec3(params.position * vec2(frame.size), 1.0);
}

// Its place runs off to infinity as the camera turns side-on, so it fades out before that.
vec3 light_in_world() {
    vec3 towards = mat3(frame.view_from_world) * params.direction;
    towards /= max(length(towards), 1e-12);
    vec2 ray = towards.xy / max(-towards.z, 0.05);
    return vec3((ray - frame.view_from_pixel.zw) / frame.view_from_pixel.xy + 0.5, smoothstep(0.05, 0.3, -towards.z));
}

vec3 sources(vec3 color, float depth, float ui_mask) {
    if (options.has_depth && depth < min(params.distance, frame.far)) return vec3(0.0);
    vec3 light = clamp(color, 0.0, 1e9);
    float level = luminance(light);
    float share = max(level - params.threshold, 0.0) / max(level, 1e-9);
    return light * (share * (1.0 - ui_mask) * params.highlight_limit / (params.highlight_limit + share * max3(light)));
}

// From -1 to 1, with `count` random values in a turn.
float noise_around(float turns, int count) {
    float position = turns * float(count);
    int cell = int(position);
    float from = random(ivec2(cell % count, count), 0u);
    float to = random(ivec2((cell + 1) % count, count), 0u);
    return 2.0 * mix(from, to, smoothstep(0.0, 1.0, fract(position))) - 1.0;
}

// The same all along a ray, so the sweeps leave it as it is.
float streaks(vec2 from_light) {
    float turns = atan(from_light.y, from_light.x == 0.0 ? 1e-6 : from_light.x) / (2.0 * pi) + 1.0;
    return max(1.0 + params.streaks * (noise_around(turns, 37) + 0.6 * noise_around(turns, 101)), 0.0);
}

// Every pixel counts, so that a small sun does not flicker behind leaves.
vec3 near_light(Pixel pixel) {
    vec3 light = options.light();
    vec2 from_light = vec2(4 * pixel.index + 2) - light.xy;
    float away = length(from_light) / (params.radius * float(frame.size.y));
    if (away >= 1.0) return vec3(0.0);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i) sum += sources_texel(4 * pixel.index + ivec2(i % 4, i / 4));
    return sum * (light.z * streaks(from_light) * smoothstep(0.0, 1.0, 1.0 - away) / 16.0);
}

// Beyond the frame's edge, the edge is taken to go on.
vec3 sweep(Pixel pixel) {
    vec2 light = options.light().xy / vec2(4 * shafts_size);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < options.tap_count; ++i) {
        sum += params.taps[i].y * shafts_sample(mix(light, pixel.uv, params.taps[i].x));
    }
    return sum;
}

vec3 light_shafts(vec3 color, float depth, Pixel pixel) {
    vec3 shafts = shafts_sample((vec2(pixel.index) + 0.5) / vec2(4 * shafts_size));
    float air = options.has_depth ? 1.0 - exp(-depth / params.air_depth) : 1.0;
    return color + params.intensity * air * params.color * shafts;
}
