#version 450

layout(binding = 0) uniform sampler2D font;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 premultiplied;

void main() {
    premultiplied = vec4(color.rgb, 1.0) * color.a * textureLod(font, uv, 0.0).r;
}
