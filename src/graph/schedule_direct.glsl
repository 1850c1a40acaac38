// Each thread computes a short column. shader_writer.cpp supplies the names that are not declared here.

void main() {
    ivec2 top = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, block_height);
    if (any(greaterThanEqual(top, output_size))) return;
    // All reads come before the first write, so that they are in flight together.
    Output values[block_height];
    [[unroll]] for (int y = 0; y < block_height; ++y) values[y] = evaluate(ivec2(top.x, min(top.y + y, output_size.y - 1)));
    [[unroll]] for (int y = 0; y < block_height; ++y) store_pixel(top + ivec2(0, y), values[y]);
}
