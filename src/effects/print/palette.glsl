// Every pixel walks the whole palette: indexing uniforms by a value that differs between pixels is slower.

vec3 banded(float tone) {
    const int count = params.colors.length();
    vec3 result = params.colors[0].rgb;
    [[unroll]] for (int i = 1; i < count; ++i) {
        if (options.smooth) {
            result = mix(result, params.colors[i].rgb, saturate(tone * float(count - 1) - float(i - 1)));
        } else {
            // The margin keeps a dithered level that lies on a boundary in one band, even as a half float.
            result = tone >= (float(i) / float(count)) * (1.0 - 1.0 / 2048.0) ? params.colors[i].rgb : result;
        }
    }
    return result;
}

vec3 match_luminance(vec3 color) { return banded(luminance(color)); }
vec3 match_red(vec3 color) { return banded(color.r); }

vec3 match_nearest(vec3 color) {
    vec3 lab = oklab_from_rgb(srgb_decode(saturate(color)));
    vec4 best = vec4(0.0, 0.0, 0.0, 1e30);
    [[unroll]] for (int i = 0; i < params.colors.length(); ++i) {
        vec3 gap = lab - params.labs[i].xyz;
        best = dot(gap, gap) < best.a ? vec4(params.colors[i].rgb, dot(gap, gap)) : best;
    }
    return best.rgb;
}

vec3 palette(vec3 color) {
    return options.match(color);
}
