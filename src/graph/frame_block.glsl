// The inputs that change with every frame. FrameBlock in frame_block.hpp is the same, member for member.
layout(push_constant) uniform Frame {
    mat4 view_from_world;
    vec4 view_from_pixel;  // scale and offset from a pixel's index to its ray at a depth of 1
    ivec2 size;
    float focal_length;    // pixels
    float near;            // metres
    float far;
    float time;            // seconds
    float delta;           // seconds since the frame before
    bool settle;           // no earlier frame counts: a still, the first frame, or a cut
} frame;
