// The share of uniform light that the specular lobe reflects, as factors of F0 and F90 (Karis 2013).
// Across: the square root of n.v. Down: roughness. Both are 0 and 1 at the centres of the outer texels.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 11) writeonly uniform image2D table;

void main() {
    const int count = 256;
    vec2 place = vec2(gl_GlobalInvocationID.xy) / vec2(imageSize(table) - 1);
    float n_v = max(place.x * place.x, 1e-3);
    float alpha = max(place.y * place.y, 1e-3);
    vec3 view = vec3(sqrt(1.0 - n_v * n_v), 0.0, n_v);
    vec3 stretched = normalize(vec3(alpha * view.xy, view.z));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < count; ++i) {
        // Visible normals, from a spherical cap (Dupuy and Benyoub 2023).
        float z = mix(1.0, -stretched.z, (float(i) + 0.5) / float(count));
        float angle = 2.0 * pi * fract(float(i) * 0.618034);
        vec3 cap = vec3(sqrt(saturate(1.0 - z * z)) * vec2(cos(angle), sin(angle)), z) + stretched;
        vec3 halfway = normalize(vec3(alpha * cap.xy, cap.z));
        float n_l = max(reflect(-view, halfway).z, 0.0);
        float unmasked = 2.0 * n_l * ggx_visibility(n_v, n_l, alpha) * (n_v + sqrt(mix(n_v * n_v, 1.0, alpha * alpha)));
        float grazing = schlick_weight(dot(view, halfway));
        sum += unmasked * vec2(1.0 - grazing, grazing);
    }
    imageStore(table, ivec2(gl_GlobalInvocationID.xy), vec4(sum / float(count), 0.0, 0.0));
}
