#include "base/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam {

struct Digest::State {
    XXH3_state_t hash;
};

Digest::Digest() : state_(std::make_unique<State>()) {
    XXH3_128bits_reset(&state_->hash);
}

Digest::~Digest() = default;

Digest& Digest::add(std::string_view bytes) {
    XXH3_128bits_update(&state_->hash, bytes.data(), bytes.size());
    return *this;
}

Digest& Digest::add_file(const std::filesystem::path& path) {
    require_file(path);
    std::ifstream stream(path, std::ios::binary);
    std::string piece(1 << 18, '\0');
    while (stream) add({piece.data(), static_cast<std::size_t>(stream.read(piece.data(), std::ssize(piece)).gcount())});
    if (!stream.eof()) fail("{}: cannot read: {}", path.string(), std::strerror(errno));
    return *this;
}

std::string Digest::text() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(&state_->hash);
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace gloam
