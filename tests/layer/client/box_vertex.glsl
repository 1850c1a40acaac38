#version 450

layout(push_constant) uniform Shape {
    vec4 edges;
    vec4 color;
    vec4 texture_edges;
    float depth;
    float strips;
    float ramp;
    float y_sign;
} shape;

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 uv;

const vec2 corners[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
    vec2 corner = corners[gl_VertexIndex % 6];
    corner.x = (corner.x + float(gl_VertexIndex / 6)) / shape.strips;
    vec2 position = 2.0 * mix(shape.edges.xy, shape.edges.zw, corner) - 1.0;
    gl_Position = vec4(position.x, position.y * shape.y_sign, shape.depth, 1.0);
    color = shape.color + shape.ramp * vec4(corner.x, corner.y, -0.5 * corner.x, 0.0);
    uv = mix(shape.texture_edges.xy, shape.texture_edges.zw, corner);
}
