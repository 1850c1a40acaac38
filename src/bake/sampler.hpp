#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <numbers>

namespace gloam::bake {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float below_one = 0x1.fffffep-1f;

inline std::uint32_t hashed(std::uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

/// From 0 up to 1.
inline float to_fraction(std::uint32_t bits) {
    return static_cast<float>(bits >> 8) * 0x1p-24f;
}

/// The numbers of one path. Each pair is a point of its own Owen-scrambled Sobol' sequence (Burley 2020).
/// Even and odd paths follow independent sequences, so the difference between them measures the noise.
class Sampler {
public:
    Sampler(std::uint32_t seed, std::uint32_t path)
        : seed_(hashed(seed + (path & 1) * 0x68bc21ebu)), index_(reversed(path >> 1)) {}

    glm::vec2 pair() {
        const std::uint32_t seed = hashed(seed_ += 0x9e3779b9u);
        const std::uint32_t first = reversed(scrambled(index_, seed));
        std::uint32_t second = first;  // times Pascal's triangle, modulo 2
        second ^= second >> 1 & 0x55555555u;
        second ^= second >> 2 & 0x33333333u;
        second ^= second >> 4 & 0x0f0f0f0fu;
        second ^= second >> 8 & 0x00ff00ffu;
        second ^= second >> 16;
        return {to_fraction(reversed(scrambled(first, seed * 0x2c1b3c6du))),
                to_fraction(reversed(scrambled(second, hashed(seed))))};
    }

    float single() { return to_fraction(hashed(hashed(seed_ += 0x9e3779b9u) ^ index_)); }

private:
    static std::uint32_t reversed(std::uint32_t bits) {
        bits = __builtin_bswap32(bits);
        bits = (bits & 0x0f0f0f0fu) << 4 | (bits >> 4 & 0x0f0f0f0fu);
        bits = (bits & 0x33333333u) << 2 | (bits >> 2 & 0x33333333u);
        return (bits & 0x55555555u) << 1 | (bits >> 1 & 0x55555555u);
    }

    /// Each bit is flipped by a hash of those below it (Laine and Karras 2011).
    static std::uint32_t scrambled(std::uint32_t bits, std::uint32_t seed) {
        bits += seed;
        for (const std::uint32_t factor : {0x6c50b47cu, 0xb82f1e52u, 0xc7afe638u, 0x8d22f6e6u}) bits ^= bits * factor;
        return bits;
    }

    std::uint32_t seed_;
    std::uint32_t index_;
};

/// The direction whose cosine to `axis` is `height`, `turns` around it. The frame is that of Duff et al. 2017.
inline glm::vec3 around(glm::vec3 axis, float height, float turns) {
    const float sign = std::copysign(1.0f, axis.z);
    const float a = -1 / (sign + axis.z);
    const float b = axis.x * axis.y * a;
    const glm::vec3 tangent(1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x);
    const glm::vec3 bitangent(b, sign + axis.y * axis.y * a, -axis.y);
    const float radius = std::sqrt(std::max(1 - height * height, 0.0f));
    return axis * height + (tangent * std::cos(2 * pi * turns) + bitangent * std::sin(2 * pi * turns)) * radius;
}

}  // namespace gloam::bake
