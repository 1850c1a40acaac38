// From the vertex shader to the fragment shader. VARYING is `out` or `in`.

layout(location = 0) VARYING vec4 v_uv;
layout(location = 1) VARYING vec4 v_color;
layout(location = 2) VARYING vec3 v_position;
layout(location = 3) VARYING vec3 v_normal;
layout(location = 4) VARYING vec4 v_tangent;
layout(location = 5) VARYING vec2 v_lightmap;
layout(location = 6) flat VARYING int v_draw;
