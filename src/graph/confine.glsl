// The keys common to all effects: opacity, depth_range and region.

vec3 mix_in(vec3 before, vec3 color, float in_range, float in_region) {
    float weight = params.opacity * in_range * in_region;
    // Exact at both ends, which mix() need not be.
    return before * (1.0 - weight) + color * weight;
}

vec3 mix_in_where_needed(vec3 before, float in_range, float in_region, Pixel pixel) {
    [[dont_flatten]] if (in_range * in_region == 0.0) return before;
    return mix_in(before, color_texel(pixel.index), in_range, in_region);
}

float depth_range(float depth) {
    bool inside = is_sky(depth) ? isinf(params.depth_range.y)
                                : depth >= params.depth_range.x && depth <= params.depth_range.y;
    return inside ? 1.0 : 0.0;
}

// How much of a pixel of this width the polygon covers, by the even-odd rule, fading inwards over `feather`.
float coverage(vec2 point, float pixel_width, float feather) {
    if (any(lessThan(point, params.bounds.xy - pixel_width)) || any(greaterThan(point, params.bounds.zw + pixel_width))) {
        return 0.0;
    }
    float nearest = 1e30;
    bool inside = false;
    for (int i = 0; i < params.edges.length(); ++i) {
        vec2 start = params.edges[i].xy;
        vec2 end = params.edges[i].zw;
        vec2 along = end - start;
        vec2 offset = point - start;
        vec2 gap = offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-20));
        nearest = min(nearest, dot(gap, gap));
        bool spans = (start.y > point.y) != (end.y > point.y);
        inside = inside ^^ (spans && (along.x * offset.y > along.y * offset.x) == (along.y > 0.0));
    }
    float inset = inside ? sqrt(nearest) : -sqrt(nearest);
    float ramp = saturate((inset + 0.5 * pixel_width) / (pixel_width + feather));
    return mix(ramp, smoothstep(0.0, 1.0, ramp), feather / (pixel_width + feather));
}

float screen_region(Pixel pixel) {
    return coverage(vec2(pixel.index) + 0.5, 1.0, params.region_feather * float(frame.size.y));
}

// Where a pixel's ray meets the polygon's plane: the point on it, and its depth.
vec3 plane_hit(vec2 pixel, vec3 origin, mat3 axes) {
    vec3 ray = view_position(pixel, 1.0);
    float depth = dot(origin, axes[2]) / dot(ray, axes[2]);
    return vec3(((ray * depth - origin) * axes).xy, depth);
}

float world_region(Pixel pixel, float depth) {
    vec3 origin = (frame.view_from_world * vec4(params.origin, 1.0)).xyz;
    mat3 axes = mat3(frame.view_from_world) * params.axes;
    vec2 index = vec2(pixel.index);
    vec3 hit = plane_hit(index, origin, axes);
    // The margin keeps a polygon that lies on a surface from flickering through it.
    float farthest = options.has_depth ? depth * 1.001 : frame.far;
    if (isnan(hit.z) || hit.z < frame.near || hit.z > farthest) return 0.0;

    float width = min(distance(plane_hit(index + vec2(1.0, 0.0), origin, axes).xy, hit.xy),
                      distance(plane_hit(index + vec2(0.0, 1.0), origin, axes).xy, hit.xy));
    return coverage(hit.xy, max(width, 1e-6), params.region_feather);
}

float mix_in_annotations(float drawn, float before, float in_range, float in_region) {
    return mix(before, drawn, params.opacity * in_range * in_region);
}
