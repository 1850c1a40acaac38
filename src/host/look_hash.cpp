#include "host/look_hash.hpp"

#include <sha2.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam {
namespace {

std::string sha256(std::string_view bytes) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digits.data());
}

/// Text is the same file with Windows's line ends or a byte-order mark.
std::string content_hash(std::string bytes) {
    if (bytes.contains('\0')) return sha256(bytes);
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    for (std::size_t i = 0; i + 1 < bytes.size(); ++i) {
        if (bytes[i] == '\r' && bytes[i + 1] == '\n') bytes[i] = '\0';
    }
    std::erase(bytes, '\0');
    return sha256(bytes);
}

/// Defaults are left out, so that a release can add keys.
std::string effect_lines(const Look& look, const Effect& effect) {
    const EffectType& type = effect.type();
    std::string lines =
        fmt::format("[{}]\n", type.file.empty() ? type.name : content_hash(std::string(type.shader.text)));
    auto parameters = type.all_parameters();
    std::ranges::sort(parameters, {}, &Parameter::name);
    for (const Parameter* parameter : parameters) {
        const std::string& key = parameter->name;
        if (key == "name" || !effect.is_set(key)) continue;
        const Value& value = effect.value(key);
        if (parameter->has_default() && value == parameter->checked(*parameter->default_value)) continue;
        const bool names_file = std::ranges::contains(effect.file_keys(), key);
        lines += fmt::format("{}={}\n", key,
                             names_file ? content_hash(read_file(look.resolve(effect.text(key)))) : to_toml(value));
    }
    return lines;
}

}  // namespace

std::string look_hash(const Look& look) {
    std::string text = "gloam look 1\n";
    if (look.depth_optional) text += "depth=optional\n";
    if (look.opacity.value_or(1) != 1) text += fmt::format("opacity={}\n", *look.opacity);
    if (look.resolution) text += fmt::format("resolution={}x{}\n", look.resolution->width, look.resolution->height);
    if (look.srgb_numbers) text += "space=srgb\n";
    if (look.smooth_upscale) text += "upscale=smooth\n";
    for (const Effect& effect : look.effects) {
        if (effect.flag("enabled")) text += effect_lines(look, effect);
    }
    return sha256(text);
}

}  // namespace gloam
