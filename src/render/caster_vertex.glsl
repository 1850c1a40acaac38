// For shadows of what is solid all over.

layout(location = 0) in vec3 position;

void main() {
    gl_Position = pass.clip_from_world * (draws[gl_InstanceIndex].world_from_mesh * vec4(position, 1.0));
}
