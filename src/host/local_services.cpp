#include "host/local_services.hpp"

#include <cstring>

#include "color/transfer.hpp"
#include "host/glsl_compiler.hpp"
#include "io/image_file.hpp"

namespace gloam {

std::vector<std::uint32_t> LocalServices::compile(const std::string& compute_glsl) {
    const std::string key = glsl_compiler_version() + compute_glsl;
    const std::string known = cache_.fetch(key);
    std::vector<std::uint32_t> spirv(known.size() / sizeof(std::uint32_t));
    if (!spirv.empty()) {
        std::memcpy(spirv.data(), known.data(), spirv.size() * sizeof(std::uint32_t));
        return spirv;
    }
    ++compilations_;
    spirv = compile_glsl(compute_glsl);
    cache_.store(key, {reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(std::uint32_t)});
    return spirv;
}

Image LocalServices::load_image(const std::filesystem::path& path) {
    Picture picture = read_picture(path);
    if (picture.encoding.transfer == Transfer::Srgb) return std::move(picture.pixels);

    const Encoding& encoding = picture.encoding;
    const glm::mat3 to_rec709 = primaries_conversion(encoding.primaries, Primaries::Rec709);
    Image encoded(picture.pixels.size(), PixelFormat::Rgba16f);
    for (int y = 0; y < encoded.size().height; ++y) {
        for (int x = 0; x < encoded.size().width; ++x) {
            const glm::vec4 stored = picture.pixels.at(x, y);
            const glm::vec3 light =
                encoding.transfer == Transfer::Pq ? pq_decode(stored) / encoding.white_luminance : glm::vec3(stored);
            encoded.set(x, y, {srgb_encode(to_rec709 * light), stored.a});
        }
    }
    return encoded;
}

}  // namespace gloam
