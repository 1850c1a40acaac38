// The cells that lights are sorted into. This file compiles as GLSL and, through light_clusters.cpp, as C++.

const ivec3 cluster_counts = ivec3(24, 14, 20);

// Each layer is half a stop deeper than the last, from 0.5 m to 360 m.
ivec3 cluster_cell(vec2 uv, float depth) {
    vec3 place = vec3(uv * vec2(cluster_counts), 2.0f * log2(max(2.0f * depth, 1.0f)));
    return ivec3(clamp(place, vec3(0.0f), vec3(cluster_counts - 1)));
}

// A cell has two lists: this one for lights that are points or directions, and the next for areas.
int cluster_list(ivec3 cell) {
    return 2 * ((cell.z * cluster_counts.y + cell.y) * cluster_counts.x + cell.x);
}
