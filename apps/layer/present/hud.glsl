// The HUD is whatever differs between the finished frame and the copy from before the HUD began.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D finished;
layout(binding = 1) uniform sampler2D scene;
layout(binding = 2) uniform writeonly image2D canvas;
layout(binding = 3) buffer Coverage { uint marked_groups; };

layout(push_constant) uniform Constants {
    Recoding recoding;
    ivec2 size;
    bool restores;
};

bool differs(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), size - 1);
    return texelFetch(finished, pixel, 0).rgb != texelFetch(scene, pixel, 0).rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (gl_LocalInvocationID.xy == uvec2(8) && differs(pixel)) atomicAdd(marked_groups, 1u);
    if (!restores || any(greaterThanEqual(pixel, size))) return;
    // A HUD pixel that happens to equal the scene behind it is given away by its neighbours.
    bool is_hud = differs(pixel) || (differs(pixel - ivec2(1, 0)) && differs(pixel + ivec2(1, 0)) &&
                                     differs(pixel - ivec2(0, 1)) && differs(pixel + ivec2(0, 1)));
    if (is_hud) imageStore(canvas, pixel, recoded(texelFetch(finished, pixel, 0), recoding));
}
