// Only keys are sorted. The result says, for each place, how far away its new pixel is, so colours move exactly once.

const float no_key = -1.0;
const float not_sorted = 0.5;  // a move of no whole pixel

ivec2 transposed_if_vertical(ivec2 p) {
    return options.is_vertical ? p.yx : p;
}

// Elias's integer noise, from 0 up to 1. ReShade presets owe the lengths of their spans to it.
float line_noise(uint n) {
    n ^= n << 13;
    return float((n * (15731u * n * n + 7901729u) + 1982932361u) & 0x7fffffffu) / 2147483648.0;
}

float sort_by_lightness(vec3 c) {
    return 0.5 * (max3(c) + min3(c));
}

float sort_by_saturation(vec3 c) {
    return (max3(c) - min3(c)) / (1.0 - abs(max3(c) + min3(c) - 1.0) + 1e-6);
}

float sort_by_hue(vec3 c) {
    float high = max3(c);
    vec2 side = high == c.r ? vec2(c.g - c.b, 6.0) : high == c.g ? vec2(c.b - c.r, 2.0) : vec2(c.r - c.g, 4.0);
    return fract((side.x / max(high - min3(c), 1e-6) + side.y) / 6.0);
}

// From 0 to 255, in the order wanted. The image's rows are the lines to sort.
float keys(Pixel pixel) {
    ivec2 size = transposed_if_vertical(color_size);
    float noise = line_noise(uint(pixel.index.y * frame.size.x) + uint(frame.time * params.jitter_rate));
    ivec2 shifted = pixel.index + ivec2(floor(params.jitter * noise * float(size.x)), 0);
    float level = min(luminance(saturate(color_texel(transposed_if_vertical(shifted)))), 1.0);
    bool is_sorted = (level >= params.range.x && level <= params.range.y) != options.invert;

    vec3 color = saturate(color_texel(transposed_if_vertical(pixel.index)));
    // The bias settles the exact ties that 8-bit input gives.
    float key = floor(255.0 * saturate(options.sort_by(color)) + 0.6);
    return !is_sorted ? no_key : options.ascending ? key : 255.0 - key;
}

// A group sorts a line, a window at a time. Each pixel gets a rank word: the start of its span, its key, and its
// position. A pixel's new position is the number of smaller words, and only its own span needs counting, since all
// words before the span are smaller and all after it are larger. So there are no rounds of swaps and barriers.

const int per_thread = 8;
const int window_length = per_thread * int(gl_WorkGroupSize.x);
const int position_bits = 11;
const int span_shift = position_bits + 8;

shared int run_starts[gl_WorkGroupSize.x];  // just past each thread's last unsorted pixel, or 0
shared ivec4 words[window_length / 4];

// Sorts the spans that end within the window, which must begin with a span. Returns how many pixels are done.
int sort_window(ivec2 origin, int span_length) {
    int thread = int(gl_LocalInvocationIndex);
    int first = thread * per_thread;
    int remaining = keys_size.x - origin.x;

    int own[per_thread];
    int run_start = 0;
    [[unroll]] for (int i = 0; i < per_thread; ++i) {
        own[i] = int(first + i < remaining ? keys_texel(origin + ivec2(first + i, 0)) : no_key);
        if (own[i] < 0) run_start = first + i + 1;
    }
    run_starts[thread] = run_start;
    barrier();

    run_start = 0;
    for (int other = thread - 1; other >= 0 && run_start == 0; --other) run_start = run_starts[other];
    int start = first - (first - run_start) % span_length;
    int own_words[per_thread];
    [[unroll]] for (int i = 0; i < per_thread; ++i) {
        int position = first + i;
        if (own[i] < 0 || position - start == span_length) start = position;
        own_words[i] = start << span_shift | max(own[i], 0) << position_bits | position;
        if (own[i] < 0) start = position + 1;
    }
    words[2 * thread] = ivec4(own_words[0], own_words[1], own_words[2], own_words[3]);
    words[2 * thread + 1] = ivec4(own_words[4], own_words[5], own_words[6], own_words[7]);
    barrier();

    int done = remaining <= window_length ? remaining : words[window_length / 4 - 1].w >> span_shift;
    int first_block = (own_words[0] >> span_shift) / 4;
    int last_word = own_words[per_thread - 1] | ((1 << span_shift) - 1);
    float places[per_thread];
    [[unroll]] for (int i = 0; i < per_thread; ++i) places[i] = float(4 * first_block);
    for (int block = first_block; block < window_length / 4; ++block) {
        ivec4 others = words[block];
        [[unroll]] for (int i = 0; i < per_thread; ++i) {
            vec4 smaller = vec4(lessThan(others, ivec4(own_words[i])));
            places[i] += smaller.x + smaller.y + smaller.z + smaller.w;
        }
        if (others.w > last_word) break;
    }
    [[unroll]] for (int i = 0; i < per_thread; ++i) {
        float move = own[i] < 0 ? not_sorted : float(first + i) - places[i];
        if (first + i < done) store_pixel(origin + ivec2(places[i], 0), move);
    }
    return done;
}

void sort_line() {
    int line = int(gl_WorkGroupID.y);
    int line_seed = options.is_vertical ? line : line * frame.size.x;
    float shortening = params.length_variation * line_noise(uint(frame.size.x * frame.size.y + line_seed));
    int span_length = max(int(float(params.length) - shortening), 1);
    for (int x = 0; x < keys_size.x;) x += sort_window(ivec2(x, line), span_length);
}

vec3 show_picture(vec3 color, bool is_sorted) {
    return is_sorted && params.gamma != 1.0 ? signed_pow(color, vec3(params.gamma)) : color;
}

vec3 show_mask(vec3 color, bool is_sorted) {
    return vec3(is_sorted);
}

vec3 pixel_sort(Pixel pixel) {
    float move = moves_texel(transposed_if_vertical(pixel.index));
    return options.show(color_texel(pixel.index + transposed_if_vertical(ivec2(move, 0))), move != not_sorted);
}
