#version 450
// The mean of the picture under a pixel of the window: crisp squares when it is enlarged, and no sparkle when shrunk.

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 shown;

void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 center = uv * size;
    float width = fwidth(center.x);
    vec2 seam = round(center);
    center = seam + clamp((center - seam) / min(width, 1.0), -0.5, 0.5);

    int taps = clamp(int(ceil(width / 1.5)), 1, 4);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps * taps; ++i) {
        vec2 offset = (vec2(i % taps, i / taps) + 0.5) / float(taps) - 0.5;
        sum += textureLod(picture, (center + width * offset) / size, 0.0).rgb;
    }
    shown = vec4(color.rgb * sum / float(taps * taps), 1.0);
}
