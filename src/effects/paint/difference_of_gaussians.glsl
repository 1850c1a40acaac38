// Winnemoeller, Kyprianidis and Olsen, "XDoG: an extended difference-of-Gaussians compendium" (2012).

// CIE L*, from 0 to 1.
float lightness(vec3 color) {
    float y = max(luminance(srgb_decode(min(color, 16.0)) * params.sensitivity), 0.0);
    return y > 0.008856 ? 1.16 * pow(y, 1.0 / 3.0) - 0.16 : 9.033 * y;
}

// From the narrow blur and the wide one.
float exaggerated(vec2 blurs) {
    return blurs.x + params.edge_strength * (blurs.x - blurs.y);
}

vec2 blur_rows(Pixel pixel) {
    vec2 sum = params.taps[0].xy * lightness_texel(pixel.index);
    for (int i = 1; i < params.tap_count; ++i) {
        float pair = lightness_texel(pixel.index + ivec2(i, 0)) + lightness_texel(pixel.index - ivec2(i, 0));
        sum += params.taps[i].xy * pair;
    }
    return sum;
}

float blur_columns(Pixel pixel) {
    vec2 sum = params.taps[0].xy * rows_texel(pixel.index);
    for (int i = 1; i < params.tap_count; ++i) {
        sum += params.taps[i].xy * (rows_texel(pixel.index + ivec2(0, i)) + rows_texel(pixel.index - ivec2(0, i)));
    }
    return exaggerated(sum);
}

vec2 flow_at(vec2 position) {
    return flow_sample(position * (0.5 / vec2(flow_size)));
}

// The edge's direction, one way or the other.
vec2 tangent_at(vec2 position) {
    vec2 flow = flow_at(position);
    float larger = length(flow) + abs(flow.x) + 1e-9;
    return normalize(flow.x >= 0.0 ? vec2(larger, flow.y) : vec2(flow.y, larger));
}

// The edge's direction that is nearer to `heading`. Where there is no edge, or it lies square across, it goes on.
vec2 steered(vec2 heading, vec2 position) {
    vec2 flow = flow_at(position);
    vec2 mirrored = vec2(dot(flow, heading), flow.y * heading.x - flow.x * heading.y);
    return normalize(mirrored + (length(flow) + 0.02) * heading);
}

vec2 blurs_across(Pixel pixel) {
    vec2 tangent = tangent_at(vec2(pixel.index) + 0.5);
    vec2 step = vec2(-tangent.y, tangent.x) / vec2(lightness_size);
    vec2 sum = params.taps[0].xy * lightness_sample(pixel.uv);
    for (int i = 1; i < params.tap_count; ++i) {
        float pair = lightness_sample(pixel.uv + float(i) * step) + lightness_sample(pixel.uv - float(i) * step);
        sum += params.taps[i].xy * pair;
    }
    return sum;
}

float across(Pixel pixel) {
    return exaggerated(blurs_across(pixel));
}

vec2 across_with_surround(Pixel pixel) {
    vec2 blurs = blurs_across(pixel);
    return vec2(exaggerated(blurs), blurs.y);
}

vec4 widened(float x) { return vec4(x); }
vec4 widened(vec2 x) { return x.xyxy; }
vec4 widened(vec4 x) { return x; }

// The narrow and the wide blur of `values` along the flow, walking both ways at once.
mat2x4 blurs_along(Pixel pixel) {
    vec2 texel = 1.0 / vec2(values_size);
    vec4 positions = vec2(pixel.index).xyxy + 0.5;
    vec2 tangent = tangent_at(positions.xy);
    vec4 headings = vec4(tangent, -tangent);
    mat2x4 sums = outerProduct(widened(values_sample(pixel.uv)), params.taps[0].xy);
    for (int i = 1; i < params.tap_count; ++i) {
        // The flow is smooth, so a look at it every four steps is enough.
        if (i > 1 && (i & 1) == 1) {
            headings = vec4(steered(headings.xy, positions.xy), steered(headings.zw, positions.zw));
        }
        positions += params.taps[i].z * headings;
        vec4 pair = widened(values_sample(positions.xy * texel) + values_sample(positions.zw * texel));
        sums += outerProduct(pair, params.taps[i].xy);
    }
    return sums;
}

float along(Pixel pixel) {
    return blurs_along(pixel)[0].x;
}

float along_with_ends(Pixel pixel) {
    mat2x4 blurs = blurs_along(pixel);
    return blurs[0].x + params.edge_strength * (blurs[0].y - blurs[1].y);
}

vec4 smooth_layers(Pixel pixel) {
    return blurs_along(pixel)[0];
}

// Tones go from 0 for ink to 1 for paper, with one channel for each layer of hatching.

vec4 tones_continuous(float x) {
    return vec4(x);
}

// 1 + tanh(t) below the threshold.
vec4 tones_threshold(float x) {
    return 2.0 / (1.0 + exp(clamp((params.thresholds - x) * (2.0 / params.softness), 0.0, 40.0)));
}

vec4 tones_steps(float x) {
    float count = float(params.steps);
    float limit = params.thresholds.x;
    float level = floor(count * pow(min(x, limit) + 1e-9, params.step_gamma) / max(limit, 1e-6));
    return vec4(x >= limit ? 1.0 : level / count);
}

vec4 tones_soft_steps(float x) {
    float count = float(params.steps);
    float nearest = floor(count * x + 0.5) / count;
    return vec4(nearest + (smoothstep(-1.0, 1.0, (x - nearest) / params.softness) - 0.5) / count);
}

vec4 layer_tones(float response) {
    return saturate(options.tones(max(params.brightness * response, 0.0)));
}

float tone(float response) {
    return layer_tones(response).x;
}

// These give the share of the paper that stays bare.

float unhatched(float value) {
    return params.lighten * value;
}

float hatch_layer(float value, int layer, Pixel pixel) {
    vec2 position = mat2(params.turns[layer]) * (vec2(pixel.index) + 0.5);
    float pattern = options.is_solid ? 0.0 : luminance(vec3(pattern_sample(position / vec2(pattern_size))));
    return mix(pattern, 1.0, params.lighten * value);
}

float hatched(float value, Pixel pixel) {
    return hatch_layer(value, 0, pixel);
}

float cross_hatched(vec4 value, Pixel pixel) {
    float bare = 1.0;
    [[unroll]] for (int i = 0; i < options.hatch_layers; ++i) bare *= hatch_layer(value[i], i, pixel);
    return bare;
}

// The one style that needs no more of the picture.
vec3 on_paper(float bare) {
    return mix(params.ink, params.paper, bare);
}

vec3 style_color(vec3 color, float bare) {
    return mix(params.ink, color, bare);
}

vec3 style_wash(vec3 color, float bare) {
    return mix(color, bare < 0.5 ? params.ink : params.paper, abs(2.0 * bare - 1.0));
}

vec3 style_colored_pencil(vec3 color, float bare) {
    vec3 pencil = color + params.pencil_brightness;
    return mix(mix(vec3(luminance(pencil)), pencil, params.pencil_saturation), params.paper, bare);
}

vec3 difference_of_gaussians(vec3 color, float bare) {
    return options.style(color, bare);
}
