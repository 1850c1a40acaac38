#version 450

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;
layout(push_constant) uniform Window { vec2 size; } window;

void main() {
    uv = corner_uv;
    color = corner_color;
    gl_Position = vec4(2.0 * position / window.size - 1.0, 0.0, 1.0);
}
