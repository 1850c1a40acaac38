// The game's depth buffer as metres, lined up with the frame.
layout(binding = 2) uniform writeonly image2D result;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, target.zw))) return;
    float metres = metres_at((vec2(pixel) + 0.5) / vec2(target.zw), flip_bias + flipped_by_edges > 0.0);
    imageStore(result, target.xy + pixel, vec4(is_thumbnail ? log(metres / near) / log(far / near) : metres));
}
