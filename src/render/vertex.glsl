layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uv;
layout(location = 4) in vec4 color;
#if HAS_LIGHTMAP
layout(location = 5) in vec2 lightmap_uv;
#else
const vec2 lightmap_uv = vec2(0.0);
#endif

void main() {
    mat4 world_from_mesh = draws[gl_InstanceIndex].world_from_mesh;
    mat4 normal_matrix = draws[gl_InstanceIndex].normal_matrix;
    vec4 world = world_from_mesh * vec4(position, 1.0);
    gl_Position = pass.clip_from_world * world;
    v_uv = uv;
    v_color = color;
    v_position = world.xyz;
    v_normal = mat3(normal_matrix) * normal;
    // The matrix's last corner is -1 if it mirrors.
    v_tangent = vec4(mat3(world_from_mesh) * tangent.xyz, tangent.w * normal_matrix[3][3]);
    v_lightmap = lightmap_uv;
    v_draw = gl_InstanceIndex;
}
