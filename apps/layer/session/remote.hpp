#pragma once

#include <map>

#include "gpu/services.hpp"
#include "link/channel.hpp"

namespace gloam::layer {

/// `gloam run`, as the layer sees it. What it has sent is kept, so that the look can be made again if it dies.
/// Only one thread may ask at a time.
class Remote : public gpu::Services {
public:
    Remote();

    /// The reply without its "ok". Throws the other side's error, or that it has gone.
    link::Message ask(const link::Message& request);
    bool is_there() const { return is_there_; }
    /// From any thread.
    void hang_up() const { channel_.close(); }

    std::vector<std::uint32_t> compile(const std::string& compute_glsl) override;
    Image load_image(const std::filesystem::path& path) override;
    Lut load_lut(const std::filesystem::path& path) override;
    std::string fetch(const std::string& key) override;
    void store(const std::string& key, const std::string& bytes) override;

private:
    link::Channel channel_;
    bool is_there_ = true;
    std::map<std::string, std::vector<std::uint32_t>> shaders_;
    std::map<std::filesystem::path, Image> images_;
    std::map<std::filesystem::path, Lut> luts_;
};

}  // namespace gloam::layer
