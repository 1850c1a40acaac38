// Reading the shadow atlas, whose depth is 1 at the light and falls towards 0.

// Cascades go by the point's depth in the view, and a cube's faces are +X, -X, +Y, -Y, +Z and -Z.
int shadow_view_of(Light light, vec3 position) {
    int index = light.first_shadow;
    if (light.kind == directional_light) {
        float depth = view_depth(position);
        index += int(dot(step(light.cascade_ends, vec3(depth)), vec3(1.0)));
    } else if (light.shadow_count > 1) {
        vec3 away = position - light.position;
        vec3 size = abs(away);
        index += size.x == max3(size) ? int(away.x < 0.0) : size.y >= size.z ? 2 + int(away.y < 0.0) : 4 + int(away.z < 0.0);
    }
    return index;
}

// Beyond a view's tile there is nothing that casts a shadow.
float lit_in_tile(vec4 tile, vec3 place) {
    bool is_inside = all(greaterThan(place.xy, tile.xy)) && all(lessThan(place.xy, tile.zw));
    return is_inside ? textureLod(shadow_atlas, vec3(place.xy, saturate(place.z)), 0.0) : 1.0;
}

float lit_in_air(Light light, vec3 position) {
    if (light.shadow_count == 0) return 1.0;
    ShadowView view = shadow_view_at(shadow_view_of(light, position));
    vec4 place = view.atlas_from_world * vec4(position, 1.0);
    return lit_in_tile(view.tile, place.xyz / place.w);
}

// Four bilinear comparisons, `spread` texels from the centre. They turn from sample to sample.
float lit_in_view(int index, vec3 position, vec3 normal, vec3 to_light, float distance, float spread) {
    ShadowView view = shadow_view_at(index);
    // A sloping surface must be clear of every texel that the filter reads. The map's own bias sees to two of them.
    float texel = view.texel.x + view.texel.y * distance;
    float sine = length(cross(normal, to_light));
    vec3 lifted = position + texel * (normal * (0.5 + (spread - 0.5) * sine) + 0.5 * to_light);
    vec4 projected = view.atlas_from_world * vec4(lifted, 1.0);
    vec3 place = projected.xyz / projected.w;

    vec2 arm = spread * pass.filter_turn;
    float lit = 0.0;
    for (int i = 0; i < 4; ++i) {
        lit += lit_in_tile(view.tile, place + vec3(arm / vec2(textureSize(shadow_atlas, 0)), 0.0));
        arm = vec2(-arm.y, arm.x);
    }
    return 0.25 * lit;
}
