// A Gaussian blur whose width differs from pixel to pixel, on a pyramid.
//
// The trip down to texels of area A and back up blurs by a variance of (A - 1) / 2 square pixels. Each level adds what
// is missing with a filter of its own, and hands over to the next once that one's trip alone is enough. So only blurs
// of nearly equal width are ever mixed, and the cut-off frequency moves with the radius.
//
// Texels are a value times a weight, and the weight. The interface has none, nor has light at levels beyond its own
// radius, which keeps a lamp out of the wide blur of the dark beside it.

// Colour and depth share their code.
vec4 widened(vec2 x) { return vec4(x.x, 0.0, 0.0, x.y); }
vec4 widened(vec4 x) { return x; }

vec4 weighted_light(vec3 color, float ui_mask) {
    return vec4(color * params.scale, 1.0) * (1.0 - ui_mask);
}

// Blurring 1/depth keeps planes flat. The sky is 0, which stays exact.
vec2 nearness(float depth) {
    return vec2(is_sky(depth) ? 0.0 : 1.0 / depth - 1.0 / frame.far, 1.0);
}

// In units of the onset. The limit keeps the sharp margin around the sun as narrow as that around a lamp.
float survey(Pixel pixel) {
    vec4 uv = (vec2(4 * pixel.index + 2).xyxy + vec4(-1.0, -1.0, 1.0, 1.0)) / vec2(larger_size).xyxy;
    vec4 sum = larger_sample(uv.xy) + larger_sample(uv.zy) + larger_sample(uv.xw) + larger_sample(uv.zw);
    return clamp(luminance(sum.rgb) / (max(sum.a, 1e-3) * params.onset), 0.0, 64.0);
}

// A logarithm enlarges smoothly where light falls off steeply.
float stops_below(float light) {
    return min(-log2(max(light, 1e-30)), params.stops + 1.0);
}

float darkness_at(Pixel pixel) {
    return darkness_sample((vec2(pixel.index) + 0.5) * params.to_darkness);
}

// In square frame pixels. The radius goes as 1/luminance, less its value at the onset.
float variance_for(float darkness) {
    float sigma = clamp(params.growth * (exp2(darkness) - 1.0), 0.0, params.cap);
    return sigma * sigma;
}

float trip_variance(float texel_area) {
    return 0.5 * (texel_area - 1.0);
}

vec4 stored_color(vec4 x) { return x; }
vec2 stored_depth(vec4 x) { return x.ra; }

vec4 binomial(vec4 a, vec4 b, vec4 c, vec4 d) {
    return 0.125 * (a + d) + 0.375 * (b + c);
}

// The 4x4 binomial filter, from single texels, so that the frame need not be stored as light. A thread makes 2x4
// texels, which share most of their reads.
void first_down() {
    ivec2 corner = ivec2(gl_GlobalInvocationID.xy) * ivec2(2, 4);
    vec4 rows[10][2];
    [[unroll]] for (int y = 0; y < 10; ++y) {
        vec4 row[6];
        [[unroll]] for (int x = 0; x < 6; ++x) row[x] = widened(larger_texel(2 * corner + ivec2(x - 1, y - 1)));
        rows[y][0] = binomial(row[0], row[1], row[2], row[3]);
        rows[y][1] = binomial(row[2], row[3], row[4], row[5]);
    }
    [[unroll]] for (int i = 0; i < 8; ++i) {
        int x = i % 2;
        int y = i / 2;
        vec4 texel = binomial(rows[2 * y][x], rows[2 * y + 1][x], rows[2 * y + 2][x], rows[2 * y + 3][x]);
        ivec2 index = corner + ivec2(x, y);
        if (all(lessThan(2 * index, larger_size))) store_pixel(index, options.stored(texel));
    }
}

float gate_open(Pixel pixel) {
    return 1.0;
}

// Fully open before any pixel takes from this level.
float gate_by_radius(Pixel pixel) {
    return smoothstep(0.2, 0.7, variance_for(darkness_at(pixel)) / trip_variance(params.texel_area));
}

// The same filter from four bilinear reads.
vec4 down_color(Pixel pixel) {
    vec4 uv = (vec2(2 * pixel.index + 1).xyxy + vec4(-0.75, -0.75, 0.75, 0.75)) / vec2(larger_size).xyxy;
    vec4 sum = widened(larger_sample(uv.xy) + larger_sample(uv.zy) + larger_sample(uv.xw) + larger_sample(uv.zw));
    return 0.25 * options.gate(pixel) * sum;
}

vec4 from_smaller(Pixel pixel) {
    return widened(smaller_sample((0.5 * vec2(pixel.index) + 0.25) / vec2(smaller_size)));
}

// The filter [a, 1 - 2a, a] three times over, in sixteen bilinear reads. At its widest, a variance of 1.5 square
// texels, it is the same binomial as the trip to the next level and back.
vec4 from_own_level(Pixel pixel, float variance) {
    if (variance <= 0.0) return widened(own_texel(pixel.index));
    float a = min(variance / 6.0, 0.25);
    float b = 1.0 - 2.0 * a;
    float outer = a * a * (3.0 * b + a);
    float inner = 0.5 - outer;
    vec2 reach = vec2(3.0 * a * (a * a + b * b) / inner, 2.0 + a / (3.0 * b + a));
    vec4 offsets = vec4(-reach.yx, reach);
    vec4 weights = vec4(outer, inner, inner, outer);
    vec2 texel = 1.0 / vec2(own_size);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int y = 0; y < 4; ++y) {
        [[unroll]] for (int x = 0; x < 4; ++x) {
            sum += weights[x] * weights[y] * widened(own_sample(pixel.uv + vec2(offsets[x], offsets[y]) * texel));
        }
    }
    return sum;
}

vec4 up_color(Pixel pixel) {
    float variance = variance_for(darkness_at(pixel));
    float handed_over = options.is_top ? 0.0 : smoothstep(0.75, 1.0, variance / trip_variance(4.0 * params.texel_area));
    vec4 wider = handed_over > 0.0 ? from_smaller(pixel) : vec4(0.0);
    // A dark slit between lamps may be too narrow to leave anything in the next level.
    handed_over *= saturate(16.0 * wider.a);
    if (handed_over >= 1.0) return wider;
    vec4 own = from_own_level(pixel, (variance - trip_variance(params.texel_area)) / params.texel_area);
    return mix(own, wider, handed_over);
}

vec2 down_depth(Pixel pixel) { return down_color(pixel).ra; }
vec2 up_depth(Pixel pixel) { return up_color(pixel).ra; }

// At the frame's size the filter is [a, 1 - 2a, a] once, which is enough to remove the finest detail altogether.
vec3 pooled(Pixel pixel, float variance) {
    float handed_over = saturate(variance - 0.5);
    vec4 sum = handed_over * from_smaller(pixel);
    if (handed_over < 1.0) {
        float a = min(0.5 * variance, 0.25);
        vec3 weights = vec3(a, 1.0 - 2.0 * a, a);
        [[unroll]] for (int y = 0; y < 3; ++y) {
            [[unroll]] for (int x = 0; x < 3; ++x) {
                float weight = (1.0 - handed_over) * weights[x] * weights[y];
                sum += weight * widened(own_texel(pixel.index + ivec2(x - 1, y - 1)));
            }
        }
    }
    return sum.rgb / max(sum.a, 1e-6);
}

// Rods peak at 507 nm: to them red is nearly black, and blue is bright (Purkinje's shift).
const vec3 rod_response = vec3(0.03, 0.62, 0.35);

vec3 night_vision(vec3 color, Pixel pixel) {
    float darkness = darkness_at(pixel);
    if (darkness <= 0.0) return color;
    float variance = variance_for(darkness);
    vec3 seen = variance > 1e-4 ? pooled(pixel, variance) / params.scale : color;

    // A light too small to brighten its neighbourhood still reaches the cones.
    float own_darkness = -log2(max(luminance(seen) * params.scale / params.onset, 1e-30));
    float rods = params.color_loss * saturate(min(darkness, own_darkness) / params.stops);
    vec3 hue = max(params.rod_color, 1e-6);
    return mix(seen, dot(seen, rod_response) / luminance(hue) * hue, rods);
}

float blurred_depth(float depth, Pixel pixel) {
    float variance = variance_for(darkness_at(pixel));
    if (variance <= 1e-4) return depth;
    float near = pooled(pixel, variance).r;
    // Without a margin, the sky's outline would be the blocky one of the filter's last taps.
    return near * frame.far > 0.02 ? 1.0 / (near + 1.0 / frame.far) : frame.far;
}
