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
    // Rounding would stall the focus just short of its target, at a place that depends on where it came from.
    bool has_arrived = abs(focus.dioptres - target) < 1e-4 * target;
    bool forget = frame.settle || focus.dioptres == 0.0 || has_arrived || frame.delta > params.memory;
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

// What a cell adds to a texel of a pyramid: sums of colour and radius, their weight, and how much it covers.
struct Part {
    vec4 sum;
    float weight;
    float coverage;
};

Part field_near(vec4 cell) {
    float coverage = near_share(cell.a);
    return Part(coverage * cell, coverage, coverage);
}

// The most blurred cells lead, since only they are read from the smaller levels.
Part field_far(vec4 cell) {
    float coverage = 1.0 - near_share(cell.a);
    cell.a = max(cell.a, 0.0);
    float weight = coverage * (cell.a + 0.05);
    return Part(weight * cell, weight, coverage);
}

// A tent, where a box would make highlights jump from texel to texel.
Part under_tent(ivec2 texel, int level) {
    int width = 2 << level;
    ivec2 corner = (texel << level) - width / 4;
    Part whole = Part(vec4(0.0), 0.0, 0.0);
    for (int block = 0; block < width * width / 16; ++block) {
        ivec2 first = 4 * ivec2(block & (width / 4 - 1), block >> (level - 1));
        // Unrolled, sixteen reads wait for memory together.
        [[unroll]] for (int i = 0; i < 16; ++i) {
            ivec2 offset = first + ivec2(i & 3, i >> 2);
            vec2 sides = (2.0 - abs((4.0 * vec2(offset) + 2.0) / float(width) - 2.0)) / float(width);
            float share = sides.x * sides.y;
            Part part = options.field(cells_texel(corner + offset));
            whole = Part(whole.sum + share * part.sum, whole.weight + share * part.weight,
                         whole.coverage + share * part.coverage);
        }
    }
    return whole;
}

Part pyramid_texel(ivec2 texel) {
    int level = 0;
    ivec2 within = texel - ivec2(params.levels[0].xy);
    [[unroll]] for (int i = 1; i < options.level_count; ++i) {
        ivec4 box = ivec4(params.levels[i]);
        if (any(greaterThanEqual(uvec2(texel - box.xy), uvec2(box.zw)))) continue;
        level = i;
        within = texel - box.xy;
    }
    if (level == 0) return options.field(cells_texel(within));
    return under_tent(within, level);
}

// The colour and radius of what is not near. The radius falls to -1 where all is near.
vec4 far_sources(Pixel pixel) {
    Part part = pyramid_texel(pixel.index);
    vec4 mean = part.sum / max(part.weight, 1e-20);
    return vec4(mean.rgb, mix(-1.0, mean.a, saturate(4.0 * part.coverage)));
}

vec4 near_sources(Pixel pixel) {
    Part part = pyramid_texel(pixel.index);
    return vec4(part.sum.rgb, part.coverage);
}

float near_radii(Pixel pixel) {
    Part part = pyramid_texel(pixel.index);
    return -part.sum.a / max(part.weight, 1e-20);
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
Disc disc_around(vec2 center, float radius, float texels) {
    int level = clamp(int(ceil(log2(radius / texels) - 1e-3)), 0, options.level_count - 1);
    float per_cell = 1.0 / float(1 << level);
    float softness = max(1.5 * radius / texels, 1.0) * per_cell;
    return Disc(ivec4(params.levels[level]), per_cell, center * per_cell - 0.5, softness,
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
// hidden there, for the cell's blurred outline to reveal, and the weight is how much of its circle is not near.
vec4 gather_far(vec2 center, float own_radius) {
    bool is_hidden = own_radius < 0.0;
    Disc disc = disc_around(center, abs(own_radius), float(options.texels) * (is_hidden ? 0.4 : 1.0));
    float limit = abs(own_radius) * disc.per_cell;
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
    return vec4(unboosted(sum.rgb / max(sum.a, 1e-20)), 1.0) * saturate(sum.a * (is_hidden ? 1.0 / params.area : 30.0));
}

// Colour times coverage, and coverage.
vec4 gather_near(vec2 center, float widest) {
    Disc disc = disc_around(center, widest, float(options.texels));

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

// Circles too wide for the first level have no detail that needs it, so they are gathered once for 2x2 cells.
bool is_wide(float radius) { return radius > float(options.texels); }
vec4 wide_gathered(vec2 center) { return wide_sample(0.5 * center / vec2(wide_size)); }
vec4 wide_none(vec2 center) { return vec4(-1.0); }

vec4 far_wide(Pixel pixel) {
    float radius = 0.0;
    [[unroll]] for (int i = 0; i < 4; ++i) radius = max(radius, cells_texel(2 * pixel.index + ivec2(i & 1, i >> 1)).a);
    if (!is_wide(radius)) return vec4(0.0);
    return gather_far(vec2(2 * pixel.index + 1), radius);
}

vec4 near_blurred(vec2 cell) { return near_sample(cell / vec2(near_size)); }
vec4 near_sharp(vec2 cell) { return vec4(0.0); }

vec4 far_field(vec4 own, Pixel pixel) {
    vec2 center = vec2(pixel.index) + 0.5;
    // Deep within a near object nothing shows through.
    float shows = own.a < 0.0 ? saturate(30.0 * (0.97 - options.near(center).a)) : 1.0;
    if (abs(own.a) < sharp_below || shows == 0.0) return vec4(0.0);
    if (!is_wide(own.a)) return shows * gather_far(center, own.a);
    vec4 wide = options.wide(center);
    return wide / max(wide.a, 0.1);
}

float widest_at(vec2 center) {
    return reach_sample(center / vec2(options.tile_cells * reach_size));
}

// Elsewhere the coverage is so far below zero that a bilinear read which touches it is negative too.
vec4 near_wide(Pixel pixel) {
    vec2 center = vec2(2 * pixel.index + 1);
    float widest = widest_at(center);
    if (!is_wide(widest)) return vec4(0.0, 0.0, 0.0, -100.0);
    return gather_near(center, widest);
}

vec4 near_field(Pixel pixel) {
    vec2 center = vec2(pixel.index) + 0.5;
    float widest = widest_at(center);
    if (widest < sharp_below) return vec4(0.0);
    vec4 wide = options.wide(center);
    if (wide.a > -1e-3) return wide;
    return gather_near(center, widest);
}

// The colour of a field, made up with `otherwise` where it has less weight than is needed.
vec3 color_or(vec4 field, float needed, vec3 otherwise) {
    return (field.rgb + otherwise * max(needed - field.a, 0.0)) / max(field.a, needed);
}

vec3 depth_of_field(vec3 color, float radius, Pixel pixel) {
    vec2 cell = 0.5 * vec2(pixel.index) + 0.25;
    vec4 near = options.near(cell);
    float needed = radius < 0.0 ? max(1.0 - near.a, 0.01) : 0.1;
    vec3 behind = color_or(far_sample(cell / vec2(far_size)), needed, color_or(near, 0.1, color));
    return mix(color, behind, blurred_share(radius)) * (1.0 - near.a) + near.rgb;
}
