const uint bins = 256;
const float fraction_steps = 4096.0;

struct Histogram {
    uvec2 bin[bins];  // the count, and the sum of the samples' places within the bin
    uint finished_groups;
};

// Three filters follow the meter. They restart in turn, one every period, and each is blended in only after it has
// run for a period, and out again during its third. So the result depends on the last three periods alone.
struct Exposure {
    float ev100;
    vec3 filters;  // log2 luminance
    float gain;
    ivec3 starts;  // the period in which each filter restarted
    ivec3 has_metered;  // since then
};

shared uint counts[bins];
shared uint fractions[bins];
shared uint row_counts[16];
shared vec2 sums[bins];
shared bool is_last_group;

void add_sample() {
    // One sample at a fixed random place in each cell, so that regular patterns cannot alias.
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(cell) + vec2(random(cell, 1u), random(cell, 2u))) / vec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    ivec2 position = ivec2(uv * vec2(frame.size));
    float level = luminance(color_texel(position));
    if (!(level > params.ignore_below) || max(ui_mask_texel(position), annotations_texel(position)) > 0.5) return;

    float place = saturate((log2(level) - params.lowest) / params.stops) * float(bins);
    uint bin = min(uint(place), bins - 1u);
    atomicAdd(counts[bin], 1u);
    atomicAdd(fractions[bin], uint((place - float(bin)) * fraction_steps + 0.5));
}

// A frame without samples, such as a black one, must age the filters too, or they would remember for ever.
void adapt(float metered, bool has_samples) {
    float period = params.memory / 3.0;
    float periods = frame.time / period;
    int now = int(floor(periods));
    ivec3 ages = ivec3(mod(vec3(now) - vec3(0.0, 1.0, 2.0) + 0.5, 3.0));
    ivec3 starts = now - ages;

    // Only a gap in time restarts a filter that is in use; a change of speed also moves `starts`, and must not.
    ivec3 may_restart = frame.delta > period ? ivec3(1) : ivec3(equal(ages, ivec3(0)));
    ivec3 keeps = frame.settle ? ivec3(0) : exposure.has_metered * (1 - may_restart * ivec3(notEqual(starts, exposure.starts)));
    vec3 speeds = mix(vec3(params.speed_down), vec3(params.speed_up), greaterThan(vec3(metered), exposure.filters));
    vec3 followed = has_samples ? mix(vec3(metered), exposure.filters, exp(-speeds * frame.delta)) : exposure.filters;
    exposure.filters = mix(vec3(metered), followed, bvec3(keeps));
    exposure.starts = starts;
    exposure.has_metered = has_samples ? ivec3(1) : keeps;

    vec3 weights = saturate(1.0 - abs(vec3(ages) + fract(periods) - 2.0));
    float adapted = dot(weights, exposure.filters);
    exposure.gain = params.target * exp2(-adapted);
    exposure.ev100 = params.ev100_of_white + adapted;
}

// Averages the bins between the percentiles, with a thread for each bin, and leaves the histogram empty.
void resolve(uint bin) {
    uint count = atomicExchange(histogram.bin[bin].x, 0u);
    uint fraction = atomicExchange(histogram.bin[bin].y, 0u);
    counts[bin] = count;
    atomicAdd(row_counts[bin / 16u], count);
    barrier();

    uint below = 0u;
    uint total = 0u;
    for (uint i = 0u; i < 16u; ++i) {
        total += row_counts[i];
        below += (i < bin / 16u ? row_counts[i] : 0u) + (i < bin % 16u ? counts[(bin & ~15u) + i] : 0u);
    }
    // The span is at least one sample wide, so that equal percentiles pick one.
    vec2 span = params.percentiles * 0.01 * float(total) + vec2(-0.5, 0.5);
    float weight = max(min(float(below + count), span.y) - max(float(below), span.x), 0.0);
    float place = float(bin) + float(fraction) / (fraction_steps * float(max(count, 1u)));
    sums[bin] = weight * vec2(place, 1.0);
    barrier();

    if (bin < 16u) {
        vec2 sum = vec2(0.0);
        for (uint i = bin; i < bins; i += 16u) sum += sums[i];
        sums[bin] = sum;
    }
    barrier();

    if (bin != 0u) return;
    histogram.finished_groups = 0u;
    vec2 sum = vec2(0.0);
    for (uint i = 0u; i < 16u; ++i) sum += sums[i];
    float metered = params.lowest + params.stops * sum.x / (sum.y * float(bins));
    adapt(total > 0u ? clamp(metered, params.metered_limits.x, params.metered_limits.y) : log2(params.target), total > 0u);
}

// One dispatch: whichever group finishes last resolves the histogram, which saves a second launch and a barrier.
void meter() {
    uint bin = gl_LocalInvocationIndex;
    counts[bin] = 0u;
    fractions[bin] = 0u;
    if (bin < 16u) row_counts[bin] = 0u;
    barrier();
    add_sample();
    barrier();

    if (counts[bin] > 0u) {
        atomicAdd(histogram.bin[bin].x, counts[bin]);
        atomicAdd(histogram.bin[bin].y, fractions[bin]);
    }
    memoryBarrierBuffer();
    barrier();
    if (bin == 0u) is_last_group = atomicAdd(histogram.finished_groups, 1u) + 1u == gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    memoryBarrierBuffer();
    barrier();
    if (is_last_group) resolve(bin);
}

vec3 auto_exposure(vec3 color, float annotation) {
    return color * (annotation > 0.0 ? mix(exposure.gain, 1.0, annotation) : exposure.gain);
}
