// Each thread slides a window down a strip of its own, with no barrier and no shared memory.
// shader_writer.cpp supplies the names that are not declared here.

const int window_width = block_width + 2 * radius;
const int window_height = 2 * radius + 1;

Tiled window[window_height][window_width];
int window_column;

Tiled tile_at(ivec2 offset) {
    return window[radius + offset.y][radius + window_column + offset.x];
}

void main() {
    ivec2 origin = ivec2(gl_GlobalInvocationID.xy) * ivec2(block_width, block_height);
    int rows = min(block_height, output_size.y - origin.y);
    [[dont_unroll]] for (int y = -2 * radius; y < rows; ++y) {
        [[unroll]] for (int x = 0; x < window_width; ++x) {
            [[unroll]] for (int row = 1; row < window_height; ++row) window[row - 1][x] = window[row][x];
            ivec2 p = origin + ivec2(x - radius, y + radius);
            window[window_height - 1][x] = evaluate_tiled(clamp(p, ivec2(0), output_size - 1));
        }
        if (y < 0) continue;
        [[unroll]] for (int x = 0; x < block_width; ++x) {
            window_column = x;
            ivec2 p = origin + ivec2(x, y);
            store_pixel(p, evaluate(min(p, output_size - 1)));
        }
    }
}
