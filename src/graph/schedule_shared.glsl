// A group computes a tile with its border into shared memory, and then the stages that read it.
// shader_writer.cpp supplies the names that are not declared here.

const ivec2 group_pixels = ivec2(gl_WorkGroupSize.xy) * ivec2(block_width, block_height);
const ivec2 tile_size = group_pixels + 2 * radius;
const uint tile_area = tile_size.x * tile_size.y;
const uint thread_count = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

shared Tiled tile[tile_area];
int tile_center;

Tiled tile_at(ivec2 offset) {
    return tile[tile_center + offset.y * tile_size.x + offset.x];
}

void main() {
    ivec2 origin = ivec2(gl_WorkGroupID.xy) * group_pixels;
    [[unroll]] for (uint first = 0; first < tile_area; first += thread_count) {
        uint index = first + gl_LocalInvocationIndex;
        if (first + thread_count > tile_area && index >= tile_area) break;
        ivec2 p = origin - radius + ivec2(index % uint(tile_size.x), index / uint(tile_size.x));
        tile[index] = evaluate_tiled(clamp(p, ivec2(0), output_size - 1));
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
