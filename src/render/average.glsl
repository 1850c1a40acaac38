// Takes one more sample into the picture's mean.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 11) uniform sampler2D lit;
layout(set = 0, binding = 12, rgba32f) uniform image2D picture;

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, frame.size))) return;
    vec3 light = texelFetch(lit, p, 0).rgb;
    light = mix(clamp(light, 0.0, 1e12), vec3(0.0), isnan(light));
    if (pass.sample_index > 0) light = mix(imageLoad(picture, p).rgb, light, 1.0 / float(pass.sample_index + 1));
    imageStore(picture, p, vec4(light, 1.0));
}
