#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gloam {

/// A 128-bit hash, to tell whether something has changed. It is no defence against forgery.
class Digest {
public:
    Digest();
    ~Digest();

    Digest& add(std::string_view bytes);
    /// Its contents, which are never all in memory.
    Digest& add_file(const std::filesystem::path& path);

    /// The bytes of things that have neither pointers nor padding.
    template <class... Plain>
    Digest& add_values(const Plain&... values) {
        (add_all(std::span(&values, 1)), ...);
        return *this;
    }
    Digest& add_all(const auto& range) {
        const auto bytes = std::as_bytes(std::span(range));
        return add({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    /// 32 hexadecimal digits.
    std::string text() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gloam
