// The named images that effects share.

float constant() {
    return options.one ? 1.0 : 0.0;
}

float either(float first, float second) {
    return max(first, second);
}

float alpha_of(vec4 stored) {
    return saturate(stored.a);
}

float nearest1(Pixel pixel) {
    return stored_texel(ivec2(pixel.uv * vec2(stored_size)));
}

vec3 nearest3(Pixel pixel) {
    return stored_texel(ivec2(pixel.uv * vec2(stored_size)));
}

vec4 nearest4(Pixel pixel) {
    return stored_texel(ivec2(pixel.uv * vec2(stored_size)));
}

vec3 layer(vec4 stored) {
    return finite(stored, half_max).rgb;
}

// Exposure changes the picture and not its layers, so the light keeps its share of the picture instead.
vec3 volumetric(vec4 stored, vec3 original, vec3 color) {
    return finite(stored, 1e12).rgb / max(luminance(original), 1e-20) * luminance(color);
}

// The sky has none, and faces the camera.
vec3 given_normals(Pixel pixel) {
    vec3 normal = stored_texel(pixel.index * options.step);
    return dot(normal, normal) > 1e-6 ? normalize(normal) : vec3(0.0, 0.0, 1.0);
}

// Renderers mark empty pixels with 0, infinity or NaN.
float from_metres(float value) {
    return value > 0.0 && !isnan(value) ? clamp(value, 1e-4, frame.far) : frame.far;
}

float from_reversed(float value) {
    return metres_from_reversed(value, frame.near, frame.far);
}

float from_raw(float value) {
    return from_reversed(1.0 - value);
}

float linear_depth(Pixel pixel) {
    return options.from(stored_texel(options.same_size ? pixel.index : ivec2(pixel.uv * vec2(stored_size))));
}

float not_sky(float depth) {
    return is_sky(depth) ? 0.0 : 1.0;
}

// The change of 1/depth per pixel along an axis. On a plane 1/depth is linear in the picture, so the side whose two
// neighbours line up best with this pixel is the side that lies on the same surface.
float slope_along(ivec2 axis, float center, int index, int count) {
    float back = 1.0 / depth_at(-axis);
    float ahead = 1.0 / depth_at(axis);
    float back_error = abs(2.0 * back - 1.0 / depth_at(-2 * axis) - center);
    float ahead_error = abs(2.0 * ahead - 1.0 / depth_at(2 * axis) - center);
    bool use_back = index + 2 >= count || (index >= 2 && back_error < ahead_error);
    // Something a pixel or two wide has no side to go by, and is taken to face the camera.
    if ((use_back ? back_error : ahead_error) > 0.05 * center) return 0.0;
    return use_back ? center - back : ahead - center;
}

vec3 normals(Pixel pixel) {
    float center = 1.0 / depth_at(ivec2(0));
    vec2 slope = vec2(slope_along(ivec2(1, 0), center, pixel.index.x, depth_size.x),
                      -slope_along(ivec2(0, 1), center, pixel.index.y, depth_size.y));
    // The plane is 1/depth = a x + b y + c over the rays (x, y, -1), so its normal is (-a, -b, c).
    vec2 gradient = slope / (abs(frame.view_from_pixel.xy) * float(options.step));
    vec2 ray = view_position(vec2(pixel.index * options.step), 1.0).xy;
    return normalize(vec3(-gradient, center - dot(gradient, ray)));
}
