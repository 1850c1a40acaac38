// A group draws one tile's triangles, in order, and then lays the result over the frame.
layout(local_size_x = 16, local_size_y = 16) in;

struct Triangle {
    vec4 corners[3];  // pixel position, texture coordinate
    uvec4 colors;     // w: it shows the grey image
    vec4 clip;
};

layout(binding = 0) uniform sampler2D frame;
layout(binding = 1) uniform writeonly image2D canvas;
layout(binding = 2) uniform sampler2D font;
layout(binding = 3) uniform sampler2D grey;
layout(binding = 4) readonly buffer Triangles { Triangle triangles[]; };
layout(binding = 5) readonly buffer Tiles { uint words[]; };

layout(push_constant) uniform Constants {
    mat3 to_rec709;
    mat3 from_rec709;
    int transfer;
    float white;
};

// Exactly opposite for the two triangles that share an edge, so no pixel is drawn twice or missed.
float side(vec2 a, vec2 b) {
    precise float area = a.x * b.y - a.y * b.x;
    return area;
}

vec4 shade(Triangle triangle, vec2 point) {
    if (any(lessThan(point, triangle.clip.xy)) || any(greaterThan(point, triangle.clip.zw))) return vec4(0.0);
    vec2 a = triangle.corners[0].xy - point;
    vec2 b = triangle.corners[1].xy - point;
    vec2 c = triangle.corners[2].xy - point;
    vec3 weights = vec3(side(b, c), side(c, a), side(a, b));
    if (!all(greaterThan(weights, vec3(0.0))) && !all(lessThan(weights, vec3(0.0)))) return vec4(0.0);
    weights /= weights.x + weights.y + weights.z;

    vec2 uv = mat3x2(triangle.corners[0].zw, triangle.corners[1].zw, triangle.corners[2].zw) * weights;
    vec4 color = mat3x4(unpackUnorm4x8(triangle.colors.x), unpackUnorm4x8(triangle.colors.y), unpackUnorm4x8(triangle.colors.z)) * weights;
    return color * (triangle.colors.w != 0u ? vec4(textureLod(grey, uv, 0.0).rrr, 1.0) : vec4(vec3(1.0), textureLod(font, uv, 0.0).r));
}

void main() {
    uint header = 3u * gl_WorkGroupID.x;
    ivec2 pixel = 16 * ivec2(words[header] & 0xffffu, words[header] >> 16) + ivec2(gl_LocalInvocationID.xy);
    // Just off the centre, which edges at whole and half pixels would pass through.
    vec2 point = vec2(pixel) + vec2(0.5039, 0.5017);

    vec4 ink = vec4(0.0);
    for (uint i = words[header + 1u]; i < words[header + 2u]; ++i) {
        vec4 color = shade(triangles[words[3u * gl_NumWorkGroups.x + i]], point);
        ink = mix(ink, vec4(color.rgb, 1.0), color.a);
    }
    if (ink.a == 0.0) return;

    vec4 stored = texelFetch(frame, pixel, 0);
    vec3 behind = clamp(srgb_encode(to_rec709 * transfer_decode(stored.rgb, transfer, white)), 0.0, 1.0);
    vec3 light = srgb_decode(behind * (1.0 - ink.a) + ink.rgb);
    imageStore(canvas, pixel, vec4(transfer_encode(from_rec709 * light, transfer, white), max(stored.a, ink.a)));
}
