// Marches one ray of the fog's grid, and writes the light gathered and the share let through at each slice's end
// (Wronski 2014, Hillaire 2015). Light scatters once, and is not dimmed on its way to the fog.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 11) uniform sampler2D depth_buffer;
layout(set = 0, binding = 12) writeonly uniform image3D grid;

// Henyey and Greenstein 1941.
float phase(float cosine) {
    float g = frame.fog_anisotropy;
    float base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * pi * base * sqrt(base));
}

// Scattering and extinction, per metre.
vec4 medium_at(vec3 position) {
    float thinning = exp(-frame.fog_falloff * max(position.y - frame.fog_height, 0.0));
    vec4 medium = vec4(frame.fog_albedo, 1.0) * frame.fog_density * thinning;
    for (int i = 0; i < frame.volume_count; ++i) {
        FogVolume volume = fog_volume_at(i);
        vec3 local = (volume.volume_from_world * vec4(position, 1.0)).xyz;
        float outwards = volume.is_round ? length(local) : max3(abs(local));
        float inside = smoothstep(0.0, max(volume.softness, 1e-4), 1.0 - outwards);
        medium += vec4(volume.albedo, 1.0) * volume.density * inside;
    }
    return medium;
}

// The phase function scales band l of the sky by g^l.
vec3 scattered_sky(vec3 direction) {
    vec3 turned = mat3(frame.preset_from_world) * direction;
    float g = frame.fog_anisotropy;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i) sum += frame.harmonics[i].rgb * harmonic(i, turned) * (i == 0 ? 1.0 : i < 4 ? g : g * g);
    return max(sum, 0.0) * frame.fog_ambient;
}

// The mean of 1/d^2 over a piece of the ray, which a single sample near a lamp would miss.
float mean_inverse_square(vec3 to_lamp, vec3 direction, float start, float end, float radius) {
    float nearest = dot(to_lamp, direction);
    vec3 aside = to_lamp - nearest * direction;
    float square = dot(aside, aside) + radius * radius;
    float miss = sqrt(square);
    return atan(miss * (end - start), square + (start - nearest) * (end - nearest)) / (miss * (end - start));
}

vec3 scattered_light(Light light, vec3 origin, vec3 direction, float start, float end, vec3 position) {
    vec3 offset = light.kind == directional_light ? -light.direction : light.position - position;
    float square = max(dot(offset, offset), 1e-6);
    vec3 to_light = offset * inversesqrt(square);
    float facing = -dot(to_light, light.direction);
    float share = square * distance_falloff(square, light.range) * cone_falloff(facing, light.cone);
    float area = 4.0 * length(cross(light.across, light.up));
    if (light.kind == area_light) share *= max(facing, 0.0) * area;
    if (share <= 0.0) return vec3(0.0);
    // A disc of this radius gives the same light along its axis as the rectangle.
    float radius = max(sqrt(area / pi), 0.02);
    if (light.kind != directional_light) share *= mean_inverse_square(light.position - origin, direction, start, end, radius);
    return light.intensity * share * phase(dot(direction, to_light)) * lit_in_air(light, position);
}

vec3 scattered_lights(vec2 uv, vec3 origin, vec3 direction, float start, float end, vec3 position) {
    vec3 sum = vec3(0.0);
    int list = cluster_list(cluster_cell(uv, view_depth(position)));
    int last = clusters[list + 2];
    for (int entry = clusters[list]; entry < last; ++entry) {
        sum += scattered_light(light_at(clusters[entry]), origin, direction, start, end, position);
    }
    return sum;
}

// How many slices of this ray are read: those up to the farthest surface among the pixels that filter it in.
int slices_in_view(ivec2 cell) {
    vec2 pixels_per_cell = vec2(frame.size) / vec2(frame.froxels.xy);
    ivec2 first = max(ivec2((vec2(cell) - 0.5) * pixels_per_cell) - 2, 0);
    ivec2 last = min(ivec2((vec2(cell) + 1.5) * pixels_per_cell) + 1, frame.size - 1);
    float stored = 1.0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            stored = min(stored, texelFetch(depth_buffer, ivec2(x, y), 0).r);
        }
    }
    vec2 outermost = 0.5 + max(0.5 - vec2(first) / vec2(frame.size), vec2(last + 1) / vec2(frame.size) - 0.5);
    float distance = stored > 0.0 ? metres_of(stored) * length(view_ray(outermost)) : frame.fog_distance;
    return min(int(sqrt(saturate(distance / frame.fog_distance)) * float(frame.froxels.z)) + 2, frame.froxels.z);
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, frame.froxels.xy))) return;
    vec2 uv = (vec2(cell) + 0.5 + pass.jitter.xy) / vec2(frame.froxels.xy);
    vec3 origin = world_position(uv, 0.0);
    vec3 direction = normalize(view_ray(uv));
    vec3 sky = scattered_sky(direction);

    vec4 gathered = vec4(0.0, 0.0, 0.0, 1.0);
    imageStore(grid, ivec3(cell, 0), gathered);
    float first_step = frame.fog_distance / float(frame.froxels.z * frame.froxels.z);
    int slices = slices_in_view(cell);
    for (int slice = 1; slice <= slices; ++slice) {
        float start = first_step * float((slice - 1) * (slice - 1));
        float end = first_step * float(slice * slice);
        vec3 position = origin + direction * mix(start, end, 0.5 + pass.jitter.z);
        vec4 medium = medium_at(position);
        if (medium.a > 0.0) {
            float thickness = medium.a * (end - start);
            float taken = thickness < 1e-3 ? thickness : 1.0 - exp(-thickness);
            vec3 arriving = sky + scattered_lights(uv, origin, direction, start, end, position);
            gathered.rgb += gathered.a * taken * arriving * medium.rgb / medium.a;
            gathered.a *= 1.0 - taken;
        }
        imageStore(grid, ivec3(cell, slice), gathered);
    }
}
