#include "host/local_services.hpp"

#include <cstring>

#include "io/alpha.hpp"
#include "io/image_file.hpp"
#include "io/lut_file.hpp"

namespace gloam {

std::vector<std::uint32_t> LocalServices::compile(const std::string& glsl, ShaderKind kind) {
    const std::string key = glsl_compiler_version() + std::to_string(static_cast<int>(kind)) + glsl;
    const std::string known = cache_.fetch(key);
    std::vector<std::uint32_t> spirv(known.size() / sizeof(std::uint32_t));
    if (!spirv.empty()) {
        std::memcpy(spirv.data(), known.data(), spirv.size() * sizeof(std::uint32_t));
        return spirv;
    }
    ++compilations_;
    spirv = compile_glsl(glsl, kind);
    cache_.store(key, {reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(std::uint32_t)});
    return spirv;
}

Image LocalServices::load_image(const std::filesystem::path& path) {
    Picture picture = read_picture(path);
    if (picture.encoding.transfer == Transfer::Srgb) return std::move(picture.pixels);
    if (picture.has_alpha && traits(picture.pixels.format()).is_float) unpremultiply(picture.pixels);
    return recoded(picture.pixels, picture.encoding, Encoding::sdr(), PixelFormat::Rgba16f);
}

Lut LocalServices::load_lut(const std::filesystem::path& path) {
    return read_lut(path);
}

}  // namespace gloam
