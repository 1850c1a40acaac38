// Whether depth is upside down: a step in depth usually has a step in colour, so the right way up has more of them.
layout(binding = 2) uniform sampler2D frame;

shared uint agreement[2];
shared uint edges;

const int samples_per_side = 128;

float color_step(vec2 a, vec2 b) {
    vec2 size = vec2(textureSize(frame, 0));
    return min(distance(texelFetch(frame, ivec2(a * size), 0).rgb, texelFetch(frame, ivec2(b * size), 0).rgb), 0.25);
}

void main() {
    if (gl_LocalInvocationIndex == 0u) edges = agreement[0] = agreement[1] = 0u;
    barrier();
    for (int y = int(gl_LocalInvocationID.y); y < samples_per_side - 1; y += 16) {
        for (int x = int(gl_LocalInvocationID.x); x < samples_per_side - 1; x += 16) {
            vec2 a = (vec2(x, y) + 0.5) / float(samples_per_side);
            vec2 b = a + 1.0 / float(samples_per_side);
            if (abs(log(metres_at(a, false) / metres_at(b, false))) < 0.2) continue;
            atomicAdd(edges, 1u);
            atomicAdd(agreement[0], uint(1000.0 * color_step(a, b)));
            atomicAdd(agreement[1], uint(1000.0 * color_step(vec2(a.x, 1.0 - a.y), vec2(b.x, 1.0 - b.y))));
        }
    }
    barrier();
    if (gl_LocalInvocationIndex != 0u || edges < 16u) return;
    float vote = (float(agreement[1]) - float(agreement[0])) / float(agreement[0] + agreement[1] + 1000u);
    flipped_by_edges = mix(flipped_by_edges, vote, 0.3);
}
