// The one stage of blurred() in effects/blur.hpp: a weighted sum of bilinear reads, for any number of channels.

vec4 widened(float x) { return vec4(x, 0.0, 0.0, 0.0); }
vec4 widened(vec2 x) { return vec4(x, 0.0, 0.0); }
vec4 widened(vec3 x) { return vec4(x, 0.0); }
vec4 widened(vec4 x) { return x; }

vec4 filter_4(Pixel pixel) {
    vec2 uv = (vec2(pixel.index) + 0.5) * params.step;
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < options.tap_count; ++i) {
        sum += params.taps[i].z * widened(source_sample(uv + params.taps[i].xy));
    }
    return sum;
}

vec3 filter_3(Pixel pixel) { return filter_4(pixel).rgb; }
vec2 filter_2(Pixel pixel) { return filter_4(pixel).rg; }
float filter_1(Pixel pixel) { return filter_4(pixel).r; }
