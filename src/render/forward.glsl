// A blended surface, with the fog before it. Alpha is coverage, so it scales reflections too.

layout(location = 0) out vec4 premultiplied;

void main() {
    Surface s = surface_here();
    Texel texel = texel_of(s);
    vec2 uv = (gl_FragCoord.xy + pass.jitter.xy) / vec2(frame.size);
    vec3 light = texel.occlusion == unlit ? texel.emission : shade(texel, uv, v_position, s.view);
    vec4 fog = fog_to(uv, view_depth(v_position) * length(view_ray(uv)));
    premultiplied = vec4((light * fog.a + fog.rgb) / frame.picture_unit, 1.0) * saturate(s.alpha);
}
