// Lights the G-buffer and the sky, and puts the fog before them. The first sample also gives depth and the layers.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 11) uniform sampler2D depth_buffer;
layout(set = 0, binding = 12) uniform sampler2D gbuffer_color;
layout(set = 0, binding = 13) uniform sampler2D gbuffer_normal;
layout(set = 0, binding = 14) uniform sampler2D gbuffer_specular;
layout(set = 0, binding = 15) uniform sampler2D gbuffer_emission;
layout(set = 0, binding = 16) uniform sampler2D gbuffer_baked;
layout(set = 0, binding = 17) writeonly uniform image2D lit;
layout(set = 0, binding = 18) writeonly uniform image2D depth_layer;
layout(set = 0, binding = 19) writeonly uniform image2D normal_layer;
layout(set = 0, binding = 20) writeonly uniform image2D albedo_layer;
layout(set = 0, binding = 21, rgba32f) uniform image2D volumetric_layer;

vec3 sun_disc(vec3 direction) {
    Light sun = light_at(frame.sun);
    float alpha = frame.background_blur * frame.background_blur;
    if (alpha > sun.radius) {
        vec3 halfway = normalize(direction - 1.0001 * sun.direction);
        return sun.intensity * ggx_distribution(direction, halfway, alpha) / 4.0;
    }
    // The rim fades over a pixel, and a disc smaller than that grows with its light kept.
    float pixel = 2.0 * frame.lens.w / float(frame.size.y) * pow(-dot(direction, frame.world_from_view[2].xyz), 1.5);
    float radius = max(sun.radius, pixel);
    float inside = saturate((radius - distance(direction, -sun.direction)) / max(pixel, 1e-9) + 0.5);
    return sun.intensity * inside / (pi * (radius * radius + pixel * pixel / 12.0));
}

vec3 background(vec3 direction) {
    vec3 sharp = frame.background_unit * textureLod(background_sky, mat3(frame.preset_from_world) * direction, 0.0).rgb;
    vec3 sky = mix(sharp, blurred_sky(direction, frame.background_blur), saturate(20.0 * frame.background_blur));
    if (frame.sun_disc && frame.sun >= 0) sky += sun_disc(direction);
    return sky * frame.background_scale;
}

Texel read_texel(ivec2 p) {
    vec4 color = texelFetch(gbuffer_color, p, 0);
    vec4 normal = texelFetch(gbuffer_normal, p, 0);
    vec4 specular = texelFetch(gbuffer_specular, p, 0);
    vec4 emission = texelFetch(gbuffer_emission, p, 0);
    vec4 baked = HAS_BAKE != 0 ? texelFetch(gbuffer_baked, p, 0) : vec4(0.0, 0.0, 0.0, unbaked);
    return Texel(color.rgb, color.a, normalize(2.0 * normal.xyz - 1.0), normal.a, specular.rgb, specular.a,
                 emission.rgb, emission.a, baked.rgb, baked.a);
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, frame.size))) return;
    vec2 uv = (vec2(p) + 0.5 + pass.jitter.xy) / vec2(frame.size);
    vec3 ray = view_ray(uv);
    float stored = texelFetch(depth_buffer, p, 0).r;
    float depth = uintBitsToFloat(0x7f800000u);  // infinity
    vec3 light;
    vec3 normal = vec3(0.0);
    vec3 albedo = vec3(0.0);
    if (stored > 0.0) {
        Texel texel = read_texel(p);
        depth = metres_of(stored);
        normal = texel.normal;
        albedo = texel.base_color;
        light = texel.occlusion == unlit ? texel.emission : shade(texel, uv, world_position(uv, depth), -normalize(ray));
    } else {
        light = background(normalize(ray));
    }
    vec4 fog = fog_to(uv, min(depth, frame.fog_distance) * length(ray));
    imageStore(lit, p, vec4((light * fog.a + fog.rgb) / frame.picture_unit, 1.0));

    if (HAS_FOG != 0) {
        vec4 before = pass.sample_index > 0 ? imageLoad(volumetric_layer, p) : vec4(0.0);
        imageStore(volumetric_layer, p, mix(before, vec4(fog.rgb / frame.picture_unit, 1.0), 1.0 / float(pass.sample_index + 1)));
    }
    if (pass.sample_index > 0) return;
    imageStore(depth_layer, p, vec4(depth));
    imageStore(normal_layer, p, vec4(normal * mat3(frame.world_from_view), 1.0));
    imageStore(albedo_layer, p, vec4(albedo, 1.0));
}
