// Each pixel takes the mean colour of the side of its brush on which the colours vary least.

float fixed_radius() {
    return params.radius;
}

float radius_by_depth(float depth) {
    float distance = pow(min(depth / params.far_distance, 1.0), params.depth_curve);
    return mix(params.near_radius, params.radius, smoothstep(0.0, 1.0, distance));
}

// The basic filter. Every square serves four pixels, so its mean colour and the spread of its luminance are found
// once, a row at a time. Images hold the spread as a deviation, which half floats keep better than a mean square.

int whole(float radius) {
    return int(radius + 0.5);
}

vec4 with_deviation(vec4 mean, float reference) {
    float offset = luminance(mean.rgb) - reference;
    return vec4(mean.rgb, sqrt(max(mean.a - offset * offset, 0.0)));
}

vec4 rows(float radius, Pixel pixel) {
    vec4 sum = vec4(color_texel(pixel.index), 0.0);
    float reference = luminance(sum.rgb);
    for (int x = 1; x <= whole(radius); ++x) {
        vec3 color = color_texel(pixel.index + ivec2(x, 0));
        float offset = luminance(color) - reference;
        sum += vec4(color, offset * offset);
    }
    return with_deviation(sum / float(whole(radius) + 1), reference);
}

vec4 squares(float radius, Pixel pixel) {
    vec4 sum = rows_texel(pixel.index);
    sum.a *= sum.a;
    float reference = luminance(sum.rgb);
    for (int y = 1; y <= whole(radius); ++y) {
        vec4 row = rows_texel(pixel.index + ivec2(0, y));
        float offset = luminance(row.rgb) - reference;
        sum += vec4(row.rgb, offset * offset + row.a * row.a);
    }
    return with_deviation(sum / float(whole(radius) + 1), reference);
}

// A near tie is a blend, since a hard choice would flicker.
vec3 calmest_square(vec3 color, float radius, float applies, Pixel pixel) {
    mat4 quadrants;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        quadrants[i] = squares_texel(pixel.index - whole(radius) * ivec2(i & 1, i >> 1));
    }
    vec4 deviations = transpose(quadrants)[3] + 0.004;
    vec4 weights = pow(min(min3(deviations.xyz), deviations.w) / deviations, vec4(24.0));
    return mix(color, (quadrants * weights).rgb / dot(weights, vec4(1.0)), applies);
}

// The filters with eight sectors. The samples turn and stretch with the brush, where the textbook visits every pixel
// under it. So their weights are the same for all pixels, and kuwahara.cpp works them out.

mat2 brush_round(ivec2 index) {
    return mat2(1.0);
}

mat2 brush_along_edges(ivec2 index) {
    vec2 flow = flow_sample((0.5 * vec2(index) + 0.25) / vec2(flow_size));
    float anisotropy = length(flow);
    float larger = anisotropy + abs(flow.x) + 1e-9;
    vec2 along = normalize(flow.x >= 0.0 ? vec2(larger, flow.y) : vec2(flow.y, larger));
    float stretch = 1.0 + params.stretch * anisotropy;
    return mat2(along * min(stretch, 2.0), vec2(-along.y, along.x) / min(stretch, 10.0));
}

vec4 moments_at(vec2 uv) {
    vec3 color = color_sample(uv);
    return vec4(color, dot(color, color));
}

// The sector's mean colour, weighted, and that weight.
vec4 vote(vec4 moments) {
    float variance = max(moments.a - dot(moments.rgb, moments.rgb), 1e-12);
    float unrest = 0.5 * params.sharpness * log2(variance / (params.tolerance * params.tolerance));
    return vec4(moments.rgb, 1.0) / (1.0 + exp2(min(unrest, 100.0)));
}

vec3 kuwahara(float radius, float applies, Pixel pixel) {
    vec4 center = moments_at(pixel.uv);
    if (applies == 0.0) return center.rgb;
    vec2 scale = radius / vec2(color_size);
    mat2 brush = options.brush(pixel.index);
    brush = mat2(brush[0] * scale, brush[1] * scale);

    // Sector k is even[k] + odd[k], and the one opposite is even[k] - odd[k]. That halves the products.
    vec4 even[4];
    vec4 odd[4];
    [[unroll]] for (int k = 0; k < 4; ++k) {
        even[k] = params.center_weight * center;
        odd[k] = vec4(0.0);
    }
    for (int ring = 0; ring < params.ring_count; ++ring) {
        vec4 start = params.starts[ring];
        vec2 spokes[4] = {start.xy, start.zw, vec2(-start.y, start.x), vec2(-start.w, start.z)};
        [[unroll]] for (int spoke = 0; spoke < 4; ++spoke) {
            vec2 offset = brush * spokes[spoke];
            vec4 ahead = moments_at(pixel.uv + offset);
            vec4 behind = moments_at(pixel.uv - offset);
            [[unroll]] for (int k = 0; k < 4; ++k) {
                even[k] += params.even[ring][(k - spoke) & 3] * (ahead + behind);
                odd[k] += (k < spoke ? -1.0 : 1.0) * params.odd[ring][(k - spoke) & 3] * (ahead - behind);
            }
        }
    }

    vec4 sum = vec4(0.0);
    [[unroll]] for (int k = 0; k < 4; ++k) sum += vote(even[k] + odd[k]) + vote(even[k] - odd[k]);
    return sum.rgb / sum.a;
}
