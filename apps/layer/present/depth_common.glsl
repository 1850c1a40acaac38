// What depth_resolve.glsl and depth_orient.glsl share. DEPTH_SAMPLER is sampler2D or sampler2DMS.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform DEPTH_SAMPLER stored;
layout(binding = 1) buffer Orientation { float flipped_by_edges; };  // from -1 to 1

layout(push_constant) uniform Constants {
    vec4 scene;    // where the frame lies in the depth image: corner and size, in texels
    ivec4 target;  // where to write it: corner and size
    float near;
    float far;
    float flip_bias;  // added to the evidence; beyond 1 it overrules it
    bool is_reversed;
    bool is_thumbnail;
};

// Of a multisampled image, the first sample: an average across an edge would belong to neither side.
float metres_at(vec2 uv, bool flipped) {
    float value = texelFetch(stored, ivec2(scene.xy + vec2(uv.x, flipped ? 1.0 - uv.y : uv.y) * scene.zw), 0).r;
    return metres_from_reversed(is_reversed ? value : 1.0 - value, near, far);
}
