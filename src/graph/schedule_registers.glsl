// Each thread slides a window along a strip of its own, with no barrier and no shared memory. A group's strips lie
// below each other, so the dispatch is transposed. shader_writer.cpp supplies the names that are not declared here.

const int window_width = 2 * radius + 1;
const int window_height = block_height + 2 * radius;

Tiled window[window_height][window_width];
int window_row;

Tiled tile_at(ivec2 offset) {
    return window[radius + window_row + offset.y][radius + offset.x];
}

void main() {
    ivec2 origin = ivec2(gl_GlobalInvocationID.yx) * ivec2(block_width, block_height);
    int columns = min(block_width, output_size.x - origin.x);
    [[dont_unroll]] for (int x = -2 * radius; x < columns; ++x) {
        [[unroll]] for (int y = 0; y < window_height; ++y) {
            [[unroll]] for (int column = 1; column < window_width; ++column) window[y][column - 1] = window[y][column];
            ivec2 p = origin + ivec2(x + radius, y - radius);
            window[y][window_width - 1] = evaluate_tiled(clamp(p, ivec2(0), output_size - 1));
        }
        if (x < 0) continue;
        [[unroll]] for (int y = 0; y < block_height; ++y) {
            window_row = y;
            ivec2 p = origin + ivec2(x, y);
            store_pixel(p, evaluate(min(p, output_size - 1)));
        }
    }
}
