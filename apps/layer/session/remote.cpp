#include "session/remote.hpp"

#include <cstdlib>

#include "link/protocol.hpp"

namespace gloam::layer {
namespace {

constexpr int patience_seconds = 30;

std::string socket_path() {
    const char* path = std::getenv(link::socket_variable);
    return path != nullptr ? path : "";
}

}  // namespace

Remote::Remote() : channel_(link::Channel::connect(socket_path(), patience_seconds)) {}

link::Message Remote::ask(const link::Message& request) {
    auto reply = is_there_ && channel_.send(request) ? channel_.receive() : std::nullopt;
    if (!reply) {
        is_there_ = false;
        fail("gloam run is not there any more, so nothing can be loaded, compiled or saved");
    }
    if (reply->front() != "ok") fail("{}", reply->back());
    reply->erase(reply->begin());
    return *std::move(reply);
}

std::vector<std::uint32_t> Remote::compile(const std::string& compute_glsl) {
    if (const auto known = shaders_.find(compute_glsl); known != shaders_.end()) return known->second;
    const std::string bytes = ask({link::request::compile, compute_glsl}).at(0);
    std::vector<std::uint32_t> spirv(bytes.size() / sizeof(std::uint32_t));
    link::from_text(bytes, std::as_writable_bytes(std::span(spirv)));
    return shaders_[compute_glsl] = spirv;
}

Image Remote::load_image(const std::filesystem::path& path) {
    if (!is_there_ && images_.contains(path)) return images_[path];
    const link::Message reply = ask({link::request::load_image, path.string()});
    const link::ImageHeader header = link::header_from(reply.at(0));
    return images_[path] = link::image_from(reply.at(1), header.size, header.format);
}

Lut Remote::load_lut(const std::filesystem::path& path) {
    if (!is_there_ && luts_.contains(path)) return luts_[path];
    const link::Message reply = ask({link::request::load_lut, path.string()});
    return luts_[path] = {link::table_from(reply.at(0)), link::table_from(reply.at(1))};
}

std::string Remote::fetch(const std::string& key) {
    return is_there_ ? ask({link::request::fetch, key}).at(0) : "";
}

void Remote::store(const std::string& key, const std::string& bytes) {
    if (is_there_) ask({link::request::store, key, bytes});
}

}  // namespace gloam::layer
