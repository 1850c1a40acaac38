#include "color/lut.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace gloam {
namespace {

using namespace glm;
#include "color/lut.glsl"

vec3 index_in(const LutTable& table, vec3 color) {
    const vec3 index = (color - table.low) * table.scale();
    return within_table(mix(index, vec3(0), isnan(index)), table.size);
}

vec3 through_curves(const LutTable& curves, vec3 color) {
    const vec3 index = index_in(curves, color);
    for (int channel = 0; channel < 3; ++channel) {
        const auto below = static_cast<std::size_t>(index[channel]);
        color[channel] = mix(curves.entries[below][channel], curves.entries[below + 1][channel], fract(index[channel]));
    }
    return color;
}

vec3 through_cube(const LutTable& cube, vec3 color) {
    const vec3 index = index_in(cube, color);
    const Tetrahedron around = tetrahedron_at(fract(index));
    const auto corner = [&](ivec3 offset) {
        const ivec3 at = ivec3(index) + offset;
        return cube.entries[(at.z * cube.size + at.y) * cube.size + at.x];
    };
    return around.weights.x * corner(ivec3(0)) + around.weights.y * corner(around.first) +
           around.weights.z * corner(around.second) + around.weights.w * corner(ivec3(1));
}

}  // namespace

vec3 Lut::operator()(vec3 color) const {
    if (curves.size > 0) color = through_curves(curves, color);
    return cube.size > 0 ? through_cube(cube, color) : color;
}

LutTable identity_curves(int size, vec3 low, vec3 high) {
    LutTable curves{size, low, high, std::vector<vec3>(size)};
    for (int i = 0; i < size; ++i) curves.entries[i] = mix(low, high, static_cast<float>(i) / (size - 1));
    return curves;
}

LutTable identity_cube(int size, vec3 low, vec3 high) {
    const std::vector<vec3> axes = identity_curves(size, low, high).entries;
    LutTable cube{size, low, high};
    cube.entries.reserve(axes.size() * axes.size() * axes.size());
    for (const vec3 blue : axes) {
        for (const vec3 green : axes) {
            for (const vec3 red : axes) cube.entries.emplace_back(red.r, green.g, blue.b);
        }
    }
    return cube;
}

LutTable mapped(LutTable table, const std::function<vec3(vec3)>& function) {
    std::ranges::transform(table.entries, table.entries.begin(), function);
    return table;
}

}  // namespace gloam
