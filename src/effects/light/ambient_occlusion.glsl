// Jimenez et al., "Practical Real-Time Strategies for Accurate Indirect Occlusion", 2016. A pixel of the traced
// image stands for the frame pixel at `step` times its index. The stages pass on (visibility, 1/depth).

float reduce(Pixel pixel) {
    return depth_texel(pixel.index * options.step);
}

// Levels are point samples (McGuire et al., "Scalable Ambient Obscurance", 2012), so each read is a true point of
// the surface, and planes stay flat. These give that point's index and depth.
vec3 sample_texel(ivec2 index, int level) {
    return vec3(index, depth_texel(index));
}

vec3 sample_level(ivec2 index, int level) {
    ivec2 texel = clamp(index >> level, ivec2(0), max((depth_size >> level) - 1, 0));
    return vec3(texel << level, depth_level(texel, level));
}

// Abramowitz and Stegun 4.4.45: within 7e-5.
float arc_cosine(float x) {
    float a = min(abs(x), 1.0);
    float angle = sqrt(1.0 - a) * (((-0.0187293 * a + 0.074261) * a - 0.2121144) * a + 1.5707288);
    return x < 0.0 ? pi - angle : angle;
}

// The cosine-weighted light between the view direction and a horizon. `normal` is (towards that side, along the view).
float arc_light(vec2 normal, float cos_horizon) {
    float sin_squared = saturate(1.0 - cos_horizon * cos_horizon);
    return 0.5 * (normal.y * sin_squared + normal.x * (arc_cosine(cos_horizon) - sqrt(sin_squared) * cos_horizon));
}

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 view;
    vec2 weight_ramp;  // from distance to weight
};

// The cosine of the horizon that one sample makes, or `lowest` if it makes none.
float horizon_of(Surface surface, ivec2 index, int level, float lowest) {
    vec3 point = options.sample(index, level);
    vec3 offset = view_position(point.xy * float(options.step), point.z) - surface.position;
    float squared = max(dot(offset, offset), 1e-12);
    float per_length = inversesqrt(squared);
    float towards_eye = dot(offset, surface.view);
    float behind = max(towards_eye, 0.0) * params.thinness;
    float weight = saturate((squared * per_length + behind) * surface.weight_ramp.x + surface.weight_ramp.y);
    // Rounding to a texel takes a sample off the slice, where the surface's own plane would look like a horizon.
    weight *= saturate(dot(offset, surface.normal) * per_length * 12.0 - 0.3);
    return mix(lowest, towards_eye * per_length, weight);
}

vec2 trace(Pixel pixel, vec3 normal) {
    float depth = depth_texel(pixel.index);
    float reach = min(params.radius * frame.focal_length / (depth * float(options.step)), 0.5 * float(depth_size.y));
    if (is_sky(depth) || reach < 1.0) return vec2(1.0, 1.0 / depth);

    Surface surface;
    surface.position = view_position(vec2(pixel.index * options.step), depth);
    surface.view = -normalize(surface.position);
    surface.normal = normal;
    surface.weight_ramp = vec2(-1.0 / params.radius, 1.0) / params.falloff;
    vec3 right = normalize(vec3(surface.view.z, 0.0, -surface.view.x));
    vec3 up = cross(surface.view, right);

    // Every 4x4 block holds the same 16 rotations and step offsets, which denoise() averages away exactly.
    int cell = (pixel.index.x & 3) + 4 * ((pixel.index.y + 2 * pixel.index.x) & 3);
    float rotation = (float(cell) + 0.5) / 16.0;
    float jitter = (float((cell * 7) & 15) + 0.5) / 16.0;

    float visible = 0.0;
    float open = 0.0;
    for (int slice = 0; slice < options.slices; ++slice) {
        // Slices turn evenly about the view direction, which on a wide lens is not evenly on the screen.
        float angle = (float(slice) + rotation) * (pi / float(options.slices));
        vec3 side = cos(angle) * right + sin(angle) * up;
        vec2 direction = normalize(side.xy * surface.view.z - surface.view.xy * side.z) * vec2(1.0, -1.0);
        vec2 tilt = vec2(dot(normal, side), max(dot(normal, surface.view), 1e-4));
        vec2 lowest = vec2(-tilt.x, tilt.x) * inversesqrt(dot(tilt, tilt));

        vec2 horizon = lowest;
        float offset = fract(jitter + 0.618034 * float(slice));
        [[unroll]] for (int i = 0; i < options.steps; ++i) {
            float along = (float(i) + offset) / float(options.steps);
            float pixels = 1.0 + (reach - 1.0) * along * mix(along, 1.0, 0.6);
            ivec2 stride = ivec2(round(direction * pixels));
            int level = clamp((floatBitsToInt(pixels) >> 23) - 127 - 5, 0, options.last_level);
            ivec2 center = pixel.index + ((1 << level) >> 1);
            horizon.x = max(horizon.x, horizon_of(surface, center + stride, level, lowest.x));
            horizon.y = max(horizon.y, horizon_of(surface, center - stride, level, lowest.y));
        }
        visible += arc_light(tilt, horizon.x) + arc_light(vec2(-tilt.x, tilt.y), horizon.y);
        open += tilt.y + tilt.x * (0.5 * pi - arc_cosine(lowest.y));
    }
    // Dividing by what these very slices would see in the open makes an open surface exactly 1.
    return vec2(saturate(visible / open), 1.0 / depth);
}

// A box four pixels wide, over the pixels that lie on this pixel's plane.
vec2 denoise() {
    const ivec2 axis = options.vertical ? ivec2(0, 1) : ivec2(1, 0);
    vec2 taps[5];
    [[unroll]] for (int i = 0; i < 5; ++i) taps[i] = noisy_at((i - 2) * axis);
    float back = taps[2].y - taps[1].y;
    float ahead = taps[3].y - taps[2].y;
    // The gentler side, or none if they disagree: choosing between opposite slopes would hang on rounding.
    float slope = clamp(0.0, min(back, ahead), max(back, ahead));
    // On a thin thing both sides are steps, not slopes.
    slope = clamp(slope, -0.02 * taps[2].y, 0.02 * taps[2].y);
    float strictness = 14.0 / max(taps[2].y, 1e-7);

    vec2 sum = vec2(0.0);
    [[unroll]] for (int i = 0; i < 5; ++i) {
        float off_plane = abs(taps[i].y - taps[2].y - slope * float(i - 2));
        sum += vec2(taps[i].x, 1.0) * saturate(1.0 - off_plane * strictness) * (i == 0 || i == 4 ? 0.5 : 1.0);
    }
    return vec2(sum.x / sum.y, taps[2].y);
}

float visibility(vec2 clean) {
    return clean.x;
}

// Bilinear among the traced pixels of about this depth. Where there is none, nothing is darkened.
float enlarge(float depth, Pixel pixel) {
    ivec2 corner = pixel.index >> 1;
    vec2 far_share = 0.02 + 0.48 * vec2(pixel.index & 1);
    vec2 sum = vec2(1e-4);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 offset = ivec2(i & 1, i >> 1);
        vec2 tap = clean_texel(corner + offset);
        vec2 share = mix(1.0 - far_share, far_share, bvec2(offset));
        sum += vec2(tap.x, 1.0) * (share.x * share.y * saturate(1.0 - 12.0 * abs(tap.y * depth - 1.0)));
    }
    return is_sky(depth) ? 1.0 : sum.x / sum.y;
}

vec3 ambient_occlusion(vec3 color, float visibility) {
    float direct = pow(max(visibility, 1e-4), params.strength);
    if (!options.multi_bounce) return color * direct;
    // The paper's cubic fit, with the picture standing in for the albedo, and gathered by powers of that.
    float per_albedo = ((2.0404 * direct - 4.7951) * direct + 2.7552) * direct;
    float at_black = ((-0.3324 * direct + 0.6417) * direct + 0.6903) * direct;
    return color * clamp(saturate(color) * per_albedo + at_black, direct, 1.0);
}
