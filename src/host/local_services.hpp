#pragma once

#include <atomic>

#include "gpu/services.hpp"
#include "host/disk_cache.hpp"
#include "host/glsl_compiler.hpp"

namespace gloam {

/// The runtime's services from within this process: glslang behind a disk cache, and the image and LUT readers.
class LocalServices : public gpu::Services {
public:
    explicit LocalServices(std::filesystem::path cache_folder = DiskCache::default_folder())
        : cache_(std::move(cache_folder)) {}

    std::vector<std::uint32_t> compile(const std::string& compute_glsl) override {
        return compile(compute_glsl, ShaderKind::Compute);
    }
    std::vector<std::uint32_t> compile(const std::string& glsl, ShaderKind kind);
    Image load_image(const std::filesystem::path& path) override;
    Lut load_lut(const std::filesystem::path& path) override;
    std::string fetch(const std::string& key) override { return cache_.fetch(key); }
    void store(const std::string& key, const std::string& bytes) override { cache_.store(key, bytes); }

    /// How many shaders were not in the cache.
    int compilations() const { return compilations_; }

private:
    DiskCache cache_;
    std::atomic<int> compilations_ = 0;
};

}  // namespace gloam
