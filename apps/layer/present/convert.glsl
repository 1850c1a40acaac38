// Moves pixels between the swapchain's order of channels and the canvas's. A blit needs a graphics queue, and is
// optional for the blue-first 10-bit format.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform writeonly image2D canvas;

layout(push_constant) uniform Constants {
    Recoding recoding;
    ivec2 size;
    bool swaps;  // leaves the canvas with the bits of a blue-first image; otherwise the source is the game's
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 color = texelFetch(source, pixel, 0);
    imageStore(canvas, pixel, swaps ? color.bgra : recoded(color, recoding));
}
