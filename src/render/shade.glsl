// The light that leaves a surface, for the deferred and the forward pass alike.

float edge_integral(vec3 from, vec3 to) {
    vec3 axis = cross(from, to);
    float sine = length(axis);
    return sine > 1e-20 ? atan(sine, dot(from, to)) * axis.z / sine : 0.0;
}

// The share of a cosine lobe about +Z that a parallelogram covers, cut at the horizon (Lambert 1760).
float quad_coverage(vec3 center, vec3 across, vec3 up) {
    vec3 corners[5] = vec3[](center - across - up, center + across - up, center + across + up, center - across + up,
                             center - across - up);
    vec3 sets = vec3(0.0);
    vec3 rises = vec3(0.0);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec3 from = corners[i];
        vec3 to = corners[i + 1];
        if (from.z <= 0.0 && to.z <= 0.0) continue;
        vec3 crossing = mix(from, to, from.z / (from.z - to.z));
        if (from.z <= 0.0) from = rises = crossing;
        if (to.z <= 0.0) to = sets = crossing;
        sum += edge_integral(from, to);
    }
    return abs(sum + edge_integral(sets, rises)) / (2.0 * pi);
}

// Axes with `z` last, and the first across both it and `other`.
mat3 basis(vec3 z, vec3 other) {
    vec3 x = cross(z, other);
    if (dot(x, x) < 1e-8) x = cross(z, abs(z.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    x = normalize(x);
    return mat3(x, cross(z, x), z);
}

// What a surface makes of light from any direction, as seen from one.
struct Response {
    float n_v;
    float alpha;
    vec3 f0;               // with the light that bounces more than once between a metal's facets (Turquin 2019)
    vec3 f90;
    vec3 specular_albedo;
    vec3 diffuse_albedo;   // what the specular lobe leaves of uniform light
    vec3 direct_albedo;    // the same for one direction, from which the lobe takes at least F0
    vec3 lobe;             // where the specular lobe is centred
};

Response response_of(Texel texel, vec3 view) {
    Response r;
    r.n_v = clamp(dot(texel.normal, view), 1e-3, 1.0);
    r.alpha = max(texel.roughness * texel.roughness, 1e-3);
    vec2 size = vec2(textureSize(brdf_table, 0));
    vec2 factors = textureLod(brdf_table, (vec2(sqrt(r.n_v), texel.roughness) * (size - 1.0) + 0.5) / size, 0.0).xy;
    vec3 gain = 1.0 + texel.base_color * (1.0 / (factors.x + factors.y) - 1.0);
    r.f0 = mix(texel.f0, texel.base_color * gain, texel.metallic);
    r.f90 = mix(vec3(texel.f90), gain, texel.metallic);
    r.specular_albedo = r.f0 * factors.x + r.f90 * factors.y;

    float coat = max3(texel.f0) * factors.x + texel.f90 * factors.y;
    r.diffuse_albedo = texel.base_color * (1.0 - texel.metallic) * (1.0 - coat);
    r.direct_albedo = texel.base_color * (1.0 - texel.metallic) * (1.0 - max(coat, max3(texel.f0)));
    // A rough lobe leans towards the normal (Lagarde and de Rousiers 2014).
    float mirrored = (1.0 - r.alpha) * (sqrt(1.0 - r.alpha) + r.alpha);
    r.lobe = normalize(mix(texel.normal, reflect(-view, texel.normal), mirrored));
    return r;
}

vec3 punctual_reflection(Texel texel, Response r, vec3 view, vec3 to_light, float radius) {
    float n_l = saturate(dot(texel.normal, to_light));
    vec3 halfway = normalize(view + to_light + 1e-6 * texel.normal);
    float alpha = max(r.alpha, 0.5 * radius);  // a mirror shows the sun's disc, not a point
    float lobe = ggx_distribution(texel.normal, halfway, alpha) * ggx_visibility(r.n_v, n_l, alpha);
    return (r.direct_albedo / pi + lobe * mix(r.f0, r.f90, schlick_weight(dot(view, halfway)))) * n_l;
}

// How much of the diffuse lobe and of the specular one a rectangle covers. The second is taken for a stretched cosine
// lobe (Heitz et al. 2016), as wide as GGX's at its peak.
vec2 area_coverage(Light light, Texel texel, Response r, vec3 view, vec3 offset) {
    float width = 2.0 * r.alpha * inversesqrt(1.0 + 2.1 * r.alpha * r.alpha);
    vec3 stretch = vec3(1.0 / (width * mix(r.n_v, 1.0, r.alpha)), 1.0 / width, 1.0);
    mat3 flat_axes = basis(texel.normal, view);
    mat3 lobe_axes = basis(r.lobe, texel.normal);
    return vec2(quad_coverage(offset * flat_axes, light.across * flat_axes, light.up * flat_axes),
                quad_coverage(offset * lobe_axes * stretch, light.across * lobe_axes * stretch, light.up * lobe_axes * stretch));
}

vec3 sky_illuminance(vec3 normal) {
    vec3 turned = mat3(frame.preset_from_world) * normal;
    vec3 lux = vec3(0.0);
    for (int i = 0; i < 9; ++i) lux += frame.harmonics[i].rgb * harmonic_illuminance(i, turned);
    return max(lux, 0.0);
}

vec3 blurred_sky(vec3 direction, float roughness) {
    float level = roughness * float(textureQueryLevels(specular_sky) - 1);
    return frame.specular_unit * textureLod(specular_sky, mat3(frame.preset_from_world) * direction, level).rgb;
}

// `area_lux` is the part of a lightmap whose reflection is drawn by itself.
vec3 ambient_reflection(Texel texel, Response r, vec3 area_lux) {
    vec3 lux = sky_illuminance(texel.normal);
    vec3 reflected = blurred_sky(r.lobe, texel.roughness);
    if (texel.baked > unbaked) {
        // A bake says how much light arrives, not from where: the sky shows as far as it is seen, and the rest is flat.
        vec3 rest = max(texel.baked_lux - area_lux, 0.0);
        float seen = saturate(luminance(rest) / max(luminance(lux), 1e-12));
        reflected = seen * reflected + max(rest - seen * lux, 0.0) / pi;
        lux = texel.baked_lux;
    }
    return texel.occlusion * (r.diffuse_albedo * lux / pi + r.specular_albedo * reflected);
}

vec3 from_punctual_light(int index, Texel texel, Response r, vec3 position, vec3 view) {
    Light light = light_at(index);
    vec3 offset = light.kind == directional_light ? -light.direction : light.position - position;
    float square = max(dot(offset, offset), 1e-12);
    vec3 to_light = offset * inversesqrt(square);
    float share = distance_falloff(square, light.range) * cone_falloff(-dot(to_light, light.direction), light.cone);
    if (share <= 0.0 || dot(texel.normal, to_light) <= 0.0) return vec3(0.0);

    int shadow = light.shadow_count > 0 ? shadow_view_of(light, position) : -1;
    if (index == frame.sun && texel.baked >= 0.0) {
        share *= texel.baked;
        shadow = frame.unbaked_shadow;
    }
    if (shadow >= 0) share *= lit_in_view(shadow, position, texel.normal, to_light, sqrt(square), 0.9);
    return light.intensity * share * punctual_reflection(texel, r, view, to_light, light.radius);
}

// It adds to `area_lux` what a lightmap holds of this light.
vec3 from_area_light(Light light, Texel texel, Response r, vec3 position, vec3 view, inout vec3 area_lux) {
    vec3 offset = light.position - position;
    float square = max(dot(offset, offset), 1e-6);
    vec3 seen = light.intensity * distance_falloff(square, light.range) * square;
    if (dot(offset, light.direction) >= 0.0) return vec3(0.0);
    if (light.shadow_count > 0) {
        float distance = sqrt(square);
        seen *= lit_in_view(shadow_view_of(light, position), position, texel.normal, offset / distance, distance,
                            2.0 + 2.0 * pass.jitter.x);
    }
    vec2 coverage = area_coverage(light, texel, r, view, offset);
    bool is_in_lightmap = texel.baked >= 0.0 && light.is_baked;
    if (is_in_lightmap) area_lux += pi * coverage.x * seen;
    return seen * (r.specular_albedo * coverage.y + (is_in_lightmap ? vec3(0.0) : r.diffuse_albedo * coverage.x));
}

// `uv` is where the point is in the picture, and `view` points to the camera.
vec3 shade(Texel texel, vec2 uv, vec3 position, vec3 view) {
    Response r = response_of(texel, view);
    vec3 sum = frame.shading == shading_indirect_only ? vec3(0.0) : texel.emission;
    int list = cluster_list(cluster_cell(uv, view_depth(position)));
    int first_area = clusters[list + 1];
    for (int entry = clusters[list]; entry < first_area; ++entry) {
        sum += from_punctual_light(clusters[entry], texel, r, position, view);
    }
    vec3 area_lux = vec3(0.0);
#if HAS_AREA_LIGHTS
    for (int entry = first_area; entry < clusters[list + 2]; ++entry) {
        sum += from_area_light(light_at(clusters[entry]), texel, r, position, view, area_lux);
    }
#endif
    return sum + ambient_reflection(texel, r, area_lux);
}

// The grid holds the slices' ends, which grow apart with distance. Between two, fog is linear in metres.
vec4 fog_in_grid(vec2 uv, float first_slices) {
    float slice = floor(sqrt(first_slices));
    float place = slice + (first_slices - slice * slice) / (2.0 * slice + 1.0);
    return textureLod(fog_grid, vec3(uv, (place + 0.5) / float(frame.froxels.z + 1)), 0.0);
}

// What the fog between the camera and this distance adds, and the share that it lets through.
vec4 fog_to(vec2 uv, float distance) {
    if (HAS_FOG == 0 || frame.fog_distance <= 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    float end = min(distance / frame.fog_distance, 1.0) * float(frame.froxels.z * frame.froxels.z);
    // The last slice reaches behind the surface, where the light is another. The one before it is taken twice instead.
    float stride = min(2.0 * sqrt(end), 0.5 * end);
    vec4 near = fog_in_grid(uv, max(end - 2.0 * stride, 0.0));
    vec4 far = fog_in_grid(uv, end - stride);
    float through = far.a / max(near.a, 1e-20);
    return vec4(far.rgb + through * max(far.rgb - near.rgb, 0.0), far.a * through);
}
