// A group computes a tile with its border into shared memory, and then the stages that read it.
// shader_writer.cpp supplies the names that are not declared here.

const ivec2 group_pixels = ivec2(gl_WorkGroupSize.xy) * ivec2(block_width, block_height);
const ivec2 tile_size = group_pixels + 2 * radius;
const uint tile_area = tile_size.x * tile_size.y;
const uint thread_count = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

// A vec3 would take 16 bytes, and the size of a tile limits how many groups run at once.
shared vec2 tile_pairs[max(tiled_channels / 2 * tile_area, 1)];
shared float tile_singles[max(tiled_channels % 2 * tile_area, 1)];
int tile_center;

Tiled tile_at(ivec2 offset) {
    int index = tile_center + offset.y * tile_size.x + offset.x;
    vec4 value = vec4(0.0);
    if (tiled_channels >= 2) value.xy = tile_pairs[index];
    if (tiled_channels == 4) value.zw = tile_pairs[tile_area + index];
    if (tiled_channels % 2 == 1) value[tiled_channels - 1] = tile_singles[index];
    return Tiled(value);
}

vec4 widened(float value) { return vec4(value); }
vec4 widened(vec2 value) { return value.xyxy; }
vec4 widened(vec3 value) { return value.xyzz; }
vec4 widened(vec4 value) { return value; }

void set_tile(uint index, vec4 value) {
    if (tiled_channels >= 2) tile_pairs[index] = value.xy;
    if (tiled_channels == 4) tile_pairs[tile_area + index] = value.zw;
    if (tiled_channels % 2 == 1) tile_singles[index] = value[tiled_channels - 1];
}

void main() {
    ivec2 origin = ivec2(gl_WorkGroupID.xy) * group_pixels;
    [[unroll]] for (uint first = 0; first < tile_area; first += thread_count) {
        uint index = first + gl_LocalInvocationIndex;
        if (first + thread_count > tile_area && index >= tile_area) break;
        ivec2 p = origin - radius + ivec2(index % uint(tile_size.x), index / uint(tile_size.x));
        set_tile(index, widened(evaluate_tiled(clamp(p, ivec2(0), output_size - 1))));
    }
    barrier();

    // A thread's pixels are a column, so that the compiler can share the rows that their windows have in common.
    for (int x = 0; x < block_width; ++x) {
        ivec2 top = ivec2(gl_LocalInvocationID.xy) * ivec2(1, block_height) + ivec2(x * gl_WorkGroupSize.x, 0);
        Output values[block_height];
        [[unroll]] for (int y = 0; y < block_height; ++y) {
            tile_center = (top.y + y + radius) * tile_size.x + top.x + radius;
            values[y] = evaluate(min(origin + top + ivec2(0, y), output_size - 1));
        }
        [[unroll]] for (int y = 0; y < block_height; ++y) store_pixel(origin + top + ivec2(0, y), values[y]);
    }
}
