// The builder does the conversions for srgb, since an integer picture needs none.
vec3 to_srgb(vec3 color) { return color; }
vec3 to_hlg(vec3 light) { return hlg_encode(light); }
vec3 to_log(vec3 light) { return log_encode(light); }
vec3 to_linear(vec3 light) { return light; }

vec3 from_srgb(vec3 color) { return color; }
vec3 from_hlg(vec3 signal) { return hlg_decode(signal); }
vec3 from_log(vec3 signal) { return log_decode(signal); }
vec3 from_linear(vec3 light) { return light; }

vec3 curves_at(ivec3 index) {
    ivec3 x = index & 255;
    ivec3 y = index >> 8;
    return vec3(curves_texel(ivec3(x.r, y.r, 0)).r, curves_texel(ivec3(x.g, y.g, 0)).g, curves_texel(ivec3(x.b, y.b, 0)).b);
}

vec3 through_curves(vec3 color) {
    vec3 index = within_table(color * curves_scale + curves_offset, curves_size);
    return mix(curves_at(ivec3(index)), curves_at(ivec3(index) + 1), fract(index));
}

vec3 through_cube(vec3 color) {
    vec3 index = within_table(color * cube_scale + cube_offset, cube_size);
    ivec3 cell = ivec3(index);
    Tetrahedron around = tetrahedron_at(index - vec3(cell));
    return around.weights.x * cube_texel(cell) + around.weights.y * cube_texel(cell + around.first) +
           around.weights.z * cube_texel(cell + around.second) + around.weights.w * cube_texel(cell + 1);
}

// How far `color` lies outside a table's range.
vec3 beyond(vec3 color, vec3 scale, vec3 offset, int size) {
    vec3 index = color * scale + offset;
    return (index - within_table(index, size)) / scale;
}

// Entries are interpolated as they are, and decoded after: the other order errs by three 8-bit codes near black.
vec3 lut(vec3 color) {
    vec3 signal = options.to(color);
    vec3 graded = curves_size > 0 ? through_curves(signal) : signal;
    if (cube_size > 0) graded = through_cube(graded);
    if (options.keeps_highlights) {
        graded += curves_size > 0 ? beyond(signal, curves_scale, curves_offset, curves_size)
                                  : beyond(signal, cube_scale, cube_offset, cube_size);
    }
    return options.from(graded);
}
