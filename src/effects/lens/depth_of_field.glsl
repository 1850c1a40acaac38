// Each point spreads evenly over its circle of confusion. That is computed as a gather, over cells of 2x2 pixels.
// A gather reads every texel under its circle, from the level of a pyramid on which those are few. So there is no
// noise, no highlight falls between samples, and the cost does not grow with the radius.
//
// Radii are negative in front of the focus. blur_radius() gives pixels; from cells() on they are in cells.

struct Focus {
    float dioptres;  // 0 before the first frame
};

// Focuses on the nearest of a few points, so that a gap in the subject does not throw the lens to the horizon.
void pull_focus() {
    vec2 center = params.focus_point * vec2(frame.size);
    float target = 0.0;
    for (int i = 0; i < 9; ++i) {
        vec2 offset = vec2(i % 3 - 1, i / 3 - 1) * 0.004 * float(frame.size.y);
        target = max(target, 1.0 / depth_texel(ivec2(center + offset)));
    }
    bool forget = frame.settle || focus.dioptres == 0.0;
    focus.dioptres = forget ? target : mix(target, focus.dioptres, exp(-params.focus_speed * frame.delta));
}

float focus_picked() { return 1.0 / focus.dioptres; }
float focus_fixed() { return params.focus_distance; }

// A thin lens whose field of view stays the same while it focuses.
float growth_lens(float depth, float sharp_at) {
    return 0.0005 * params.aperture * frame.focal_length * (1.0 / sharp_at - 1.0 / depth);
}

float growth_ramp(float depth, float sharp_at) {
    float along = (depth - sharp_at) / (depth < sharp_at ? min(params.ramp, sharp_at) : params.ramp);
    return params.max_radius * along * abs(along);
}

// Rounded as it would be if stored, since it decides between levels and between fields.
float blur_radius(float depth) {
    float radius = clamp(options.growth(depth, options.focus()), -params.max_radius, params.max_radius);
    return round_to_half(vec4(radius * (radius < 0.0 ? params.near_blur : params.far_blur))).x;
}

// The cells blur by 2.5 pixels at the least. A smaller circle is a mix with the sharp pixel, of the same variance.
vec4 blurred_share(vec4 pixels) { return saturate((pixels * pixels - 0.25) / 6.0); }
float blurred_share(float pixels) { return blurred_share(vec4(pixels)).x; }
float near_share(float cells) { return blurred_share(2.0 * min(cells, 0.0)); }
const float sharp_below = 0.25;

vec3 boosted(vec3 color) {
    return color / (1.0 - params.boost * saturate(max3(color)));
}

vec3 unboosted(vec3 color) {
    return color * max(1.0 / (1.0 + params.boost * max(max3(color), 0.0)), 1.0 - params.boost);
}

// Colour and radius. Sharp pixels are left out, so that they cast no halo.
vec4 cells(Pixel pixel) {
    mat4x3 colors;
    vec4 radii;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 position = 2 * pixel.index + ivec2(i & 1, i >> 1);
        colors[i] = boosted(color_texel(position));
        radii[i] = radius_texel(position);
    }
    vec4 weights = blurred_share(radii) + 1e-4;
    weights /= dot(weights, vec4(1.0));
    // One near pixel is enough, or a thin wire would vanish.
    bool is_near = dot(weights, vec4(lessThan(radii, vec4(0.0)))) > 0.2;
    return vec4(colors * weights, round_to_half(vec4(dot(weights, abs(radii)) * (is_near ? -0.5 : 0.5))).x);
}

// The square of cells under one texel of a pyramid.
struct Tent {
    ivec2 corner;
    int width;
};

Tent tent_under(ivec2 texel) {
    Tent tent = Tent(texel, texel.y < int(params.levels[0].w) ? 1 : 0);
    [[unroll]] for (int level = 1; level < options.level_count; ++level) {
        ivec4 box = ivec4(params.levels[level]);
        ivec2 within = texel - box.xy;
        if (all(lessThan(uvec2(within), uvec2(box.zw)))) tent = Tent((within << level) - (1 << level) / 2, 2 << level);
    }
    return tent;
}

// A tent, where a box would make highlights jump from texel to texel. The weights add up to 1.
float tent_weight(Tent tent, int x, int y) {
    float width = float(tent.width);
    vec2 weights = (2.0 - abs(vec2(4 * x + 2, 4 * y + 2) / width - 2.0)) / width;
    return tent.width == 1 ? 1.0 : weights.x * weights.y;
}

// The colour and radius of what is not near, led by its most blurred part. The radius falls to -1 where all is near.
vec4 far_sources(Pixel pixel) {
    Tent tent = tent_under(pixel.index);
    vec4 sum = vec4(0.0);
    float total = 1e-20;
    float coverage = 0.0;
    for (int y = 0; y < tent.width; ++y) {
        for (int x = 0; x < tent.width; ++x) {
            vec4 cell = cells_texel(tent.corner + ivec2(x, y));
            float covers = tent_weight(tent, x, y) * (1.0 - near_share(cell.a));
            cell.a = max(cell.a, 0.0);
            float weight = covers * (cell.a + 0.05);
            sum += weight * cell;
            total += weight;
            coverage += covers;
        }
    }
    return vec4(sum.rgb / total, mix(-1.0, sum.a / total, saturate(4.0 * coverage)));
}

// Colour, and the radius, both times the coverage.
vec4 near_sum(ivec2 texel, out float coverage) {
    Tent tent = tent_under(texel);
    vec4 sum = vec4(0.0);
    coverage = 0.0;
    for (int y = 0; y < tent.width; ++y) {
        for (int x = 0; x < tent.width; ++x) {
            vec4 cell = cells_texel(tent.corner + ivec2(x, y));
            float covers = tent_weight(tent, x, y) * near_share(cell.a);
            sum += covers * cell;
            coverage += covers;
        }
    }
    return sum;
}

vec4 near_sources(Pixel pixel) {
    float coverage;
    vec3 color = near_sum(pixel.index, coverage).rgb;
    return vec4(color, coverage);
}

float near_radii(Pixel pixel) {
    float coverage;
    float sum = near_sum(pixel.index, coverage).a;
    return -sum / max(coverage, 1e-20);
}

float widest_in_tile(Pixel pixel) {
    float widest = 0.0;
    for (int y = 0; y < options.tile_cells; ++y) {
        [[unroll]] for (int x = 0; x < options.tile_cells; ++x) {
            widest = max(widest, -cells_texel(pixel.index * options.tile_cells + ivec2(x, y)).a);
        }
    }
    return widest;
}

// It is read bilinearly, so it counts whatever reaches as far as the centres of the tiles around.
float widest_in_reach(Pixel pixel) {
    float widest = 0.0;
    for (int y = -params.range; y <= params.range; ++y) {
        for (int x = -params.range; x <= params.range; ++x) {
            float radius = widest_texel(pixel.index + ivec2(x, y));
            float gap = length(max(abs(vec2(x, y)) - 1.5, 0.0)) * float(options.tile_cells);
            if (gap < 1.25 * radius) widest = max(widest, radius);
        }
    }
    return widest;
}

// The radius of the shape on whose outline a point lies, measured to its corners.
float shape_circle(vec2 p) { return length(p); }
float shape_square(vec2 p) { return 1.41421 * max(abs(p.x), abs(p.y)); }
float diamond(vec2 p) { return abs(p.x) + abs(p.y); }
float shape_octagon(vec2 p) { return 0.76537 * max(shape_square(p), diamond(p)); }
float shape_star(vec2 p) { return min(shape_square(p), diamond(p)); }
float shape_hexagon(vec2 p) { return max(abs(p.x) + 0.57735 * abs(p.y), 1.1547 * abs(p.y)); }
float shape_pentagon(vec2 p) {
    return max(max(1.17557 * abs(p.x) - 0.38197 * p.y, 0.72654 * abs(p.x) + p.y), -1.23607 * p.y);
}

// The texels that one cell gathers from. Lengths are in texels of its level.
struct Disc {
    ivec4 box;  // the level's place in the pyramid
    float per_cell;
    vec2 center;
    float softness;  // the width of a shape's edge
    float extent;
};

// The softness follows the radius and not the level, which hides the change from one level to the next.
Disc disc_around(ivec2 cell, float radius, float texels) {
    int level = clamp(int(ceil(log2(radius / texels) - 1e-3)), 0, options.level_count - 1);
    float per_cell = 1.0 / float(1 << level);
    float softness = max(1.5 * radius / texels, 1.0) * per_cell;
    return Disc(ivec4(params.levels[level]), per_cell, (vec2(cell) + 0.5) * per_cell - 0.5, softness,
                max(radius * per_cell, softness) + 0.5 * softness);
}

ivec2 span_around(float center, float extent) {
    return ivec2(ceil(center - extent), floor(center + extent));
}

ivec2 row_span(Disc disc, int y) {
    float offset = float(y) - disc.center.y;
    return span_around(disc.center.x, sqrt(max(disc.extent * disc.extent - offset * offset, 0.0)));
}

ivec2 texel_of(Disc disc, int x, int y) {
    return disc.box.xy + clamp(ivec2(x, y), ivec2(0), disc.box.zw - 1);
}

// How much of the disc's centre a source's shape covers. In front of the focus, `side` of -1 inverts the shape.
float overlap(Disc disc, int x, int y, float radius, float side) {
    vec2 offset = side * (vec2(x, y) - disc.center);
    return saturate((radius - options.shape(mat2(params.turn) * offset)) / disc.softness + 0.5);
}

// Colour times a weight, which is 0 where there is nothing to show. Behind a near cell it is a guess at what is
// hidden there, for the cell's blurred outline to reveal.
vec4 far_field(vec4 own, Pixel pixel) {
    if (abs(own.a) < sharp_below) return vec4(0.0);
    bool is_hidden = own.a < 0.0;
    Disc disc = disc_around(pixel.index, abs(own.a), float(options.texels) * (is_hidden ? 0.4 : 1.0));
    float limit = abs(own.a) * disc.per_cell;
    vec2 to_radius = is_hidden ? vec2(limit) : vec2(disc.per_cell, 0.0);

    vec4 sum = vec4(0.0);
    ivec2 rows = span_around(disc.center.y, disc.extent);
    for (int y = rows.x; y <= rows.y; ++y) {
        ivec2 columns = row_span(disc, y);
        for (int x = columns.x; x <= columns.y; ++x) {
            vec4 source = sources_texel(texel_of(disc, x, y));
            // What is more blurred lies behind, and shows no further than this cell's own blur lets it.
            float radius = clamp(source.a * to_radius.x + to_radius.y, 0.0, limit);
            // The light is spread over radius², but fades out where that is too fine for the level.
            float spread = radius / max(radius * radius, disc.softness * disc.softness);
            sum += overlap(disc, x, y, radius, 1.0) * spread * spread * vec4(source.rgb, 1.0);
        }
    }
    return vec4(unboosted(sum.rgb / max(sum.a, 1e-20)), 1.0) * saturate(30.0 * sum.a);
}

// Colour times coverage, and coverage.
vec4 near_field(Pixel pixel) {
    float widest = reach_sample((vec2(pixel.index) + 0.5) / vec2(options.tile_cells * reach_size));
    if (widest < sharp_below) return vec4(0.0);
    Disc disc = disc_around(pixel.index, widest, float(options.texels));

    vec4 sum = vec4(0.0);
    ivec2 rows = span_around(disc.center.y, disc.extent);
    for (int y = rows.x; y <= rows.y; ++y) {
        ivec2 columns = row_span(disc, y);
        for (int x = columns.x; x <= columns.y; ++x) {
            ivec2 texel = texel_of(disc, x, y);
            float radius = max(radii_texel(texel) * disc.per_cell, disc.softness);
            float area = radius * radius + disc.softness * disc.softness / 12.0;
            sum += overlap(disc, x, y, radius, -1.0) / area * sources_texel(texel);
        }
    }
    return vec4(unboosted(sum.rgb / max(sum.a, 1e-20)), 1.0) * saturate(sum.a / params.area);
}

vec4 near_blurred(vec2 cell) { return near_sample(cell / vec2(near_size)); }
vec4 near_sharp(vec2 cell) { return vec4(0.0); }

// The colour of a field where it has one, and else `otherwise`.
vec3 color_or(vec4 field, vec3 otherwise) {
    return (field.rgb + otherwise * max(0.1 - field.a, 0.0)) / max(field.a, 0.1);
}

vec3 depth_of_field(vec3 color, float radius, Pixel pixel) {
    vec2 cell = 0.5 * vec2(pixel.index) + 0.25;
    vec4 near = options.near(cell);
    vec3 behind = color_or(far_sample(cell / vec2(far_size)), color_or(near, color));
    return mix(color, behind, blurred_share(radius)) * (1.0 - near.a) + near.rgb;
}
