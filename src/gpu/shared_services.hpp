#pragma once

#include <mutex>

#include "gpu/services.hpp"

namespace gloam::gpu {

/// Lets several threads use services that take one call at a time.
class SharedServices : public Services {
public:
    explicit SharedServices(Services& inner) : inner_(inner) {}

    std::vector<std::uint32_t> compile(const std::string& glsl) override { return in_turn(&Services::compile, glsl); }
    Image load_image(const std::filesystem::path& path) override { return in_turn(&Services::load_image, path); }
    Lut load_lut(const std::filesystem::path& path) override { return in_turn(&Services::load_lut, path); }
    std::string fetch(const std::string& key) override { return in_turn(&Services::fetch, key); }
    void store(const std::string& key, const std::string& bytes) override { in_turn(&Services::store, key, bytes); }

private:
    template <class Result, class... Arguments>
    Result in_turn(Result (Services::*call)(const Arguments&...), const Arguments&... arguments) {
        const std::lock_guard lock(mutex_);
        return (inner_.*call)(arguments...);
    }

    Services& inner_;
    std::mutex mutex_;
};

}  // namespace gloam::gpu
