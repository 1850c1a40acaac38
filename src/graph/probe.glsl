// ProbeBlock in probe.hpp is the same, member for member.
struct ProbeBlock {
    float white_luminance;
    bool is_tone_mapped;
    vec4 around[options.side * options.side];
    vec4 everywhere[options.samples];
};

void probe() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    ivec2 cells = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    // A fixed random place in each cell, so that regular patterns cannot alias.
    vec2 uv = (vec2(cell) + vec2(random(cell, 1u), random(cell, 2u))) / vec2(cells);
    block.everywhere[cell.y * cells.x + cell.x] = vec4(signal_texel(ivec2(uv * vec2(signal_size))), 1.0);
    if (cell.x >= options.side || cell.y >= options.side) return;

    uv = (params.center + vec2(cell - options.side / 2) + 0.5) * params.pixel_size;
    block.around[cell.y * options.side + cell.x] = vec4(light_texel(ivec2(uv * vec2(light_size))), 1.0);
    if (cell != ivec2(0)) return;
    block.white_luminance = params.white_luminance;
    block.is_tone_mapped = options.is_tone_mapped;
}
