#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "color/lut.hpp"

namespace gloam::gpu {

/// All that the runtime needs from outside, so that it can live in a process with no compiler and no file parsers.
/// It is called only while a Pipeline is made, from any thread but one at a time. It reports failure by throwing Error.
class Services {
public:
    virtual ~Services() = default;

    /// SPIR-V for Vulkan 1.0.
    virtual std::vector<std::uint32_t> compile(const std::string& compute_glsl) = 0;
    /// An image file, as sRGB-encoded RGBA.
    virtual Image load_image(const std::filesystem::path& path) = 0;
    virtual Lut load_lut(const std::filesystem::path& path) = 0;

    /// What store() last got for this key, or nothing. The runtime keeps the driver's compiled pipelines here.
    virtual std::string fetch(const std::string& key) = 0;
    virtual void store(const std::string& key, const std::string& bytes) = 0;
};

}  // namespace gloam::gpu
