#include <algorithm>

#include "api/boundary.hpp"
#include "base/error.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "host/look_hash.hpp"
#include "look/look_blend.hpp"
#include "look/look_text.hpp"

namespace gloam::api {
namespace {

/// The look's files stay where they are when the program changes its working folder.
gloam::Look anchored(gloam::Look look) {
    look.folder = std::filesystem::current_path() / look.folder;
    return look;
}

Value value_from(const gloam::Parameter& parameter, std::span<const float> numbers) {
    if (numbers.size() != 1) return Numbers(numbers.begin(), numbers.end());
    if (parameter.type == ParameterType::Flag) return numbers[0] != 0;
    return numbers[0];
}

}  // namespace

Result<Look> Look::load(std::string_view name_or_path) noexcept {
    return guarded([&] {
        return Look(
            std::make_shared<Data>(Data{anchored(load_look(std::string(name_or_path), built_in_effects()).look)}));
    });
}

Result<Look> Look::parse(std::string_view toml, std::string_view origin) noexcept {
    return guarded(
        [&] { return Look(std::make_shared<Data>(Data{anchored(parse_look(toml, origin, built_in_effects()))})); });
}

Result<Look> Look::blend(const Look& from, const Look& to, float amount) noexcept {
    return guarded([&] { return Look(std::make_shared<Data>(Data{blended(*from.data_, *to.data_, amount)})); });
}

Result<Parameter> Look::find(std::string_view name) const noexcept {
    return guarded([&] {
        const std::size_t dot = name.rfind('.');
        if (dot == std::string_view::npos) fail("'{}' is not of the form effect.key", name);
        gloam::Look look = *data_;
        const Effect& effect = look.find(name.substr(0, dot));
        const auto keys = effect.type().all_parameters();
        const auto key = std::ranges::find(keys, &effect.type().parameter(name.substr(dot + 1)));
        return Parameter{static_cast<uint32_t>(&effect - look.effects.data()),
                         static_cast<uint32_t>(key - keys.begin())};
    });
}

Status Look::set(Parameter parameter, std::span<const float> values) noexcept {
    return guarded([&] {
        if (parameter.effect >= data_->effects.size()) fail("the parameter belongs to another look");
        auto changed = std::make_shared<Data>(*data_);
        Effect& effect = changed->effects[parameter.effect];
        const auto keys = effect.type().all_parameters();
        if (parameter.key >= keys.size()) fail("the parameter belongs to another look");
        effect.set(keys[parameter.key]->name, value_from(*keys[parameter.key], values));
        data_ = std::move(changed);
    });
}

Status Look::set(std::string_view name, std::span<const float> values) noexcept {
    if (name != "look.opacity" || values.size() != 1)
        return find(name).and_then([&](Parameter parameter) { return set(parameter, values); });
    return guarded([&] { return to_toml(Value(values[0])); }).and_then([&](const std::string& text) {
        return set_text(name, text);
    });
}

Status Look::set_text(std::string_view name, std::string_view value) noexcept {
    return guarded([&] {
        auto changed = std::make_shared<Data>(*data_);
        apply_setting(*changed, fmt::format("{}={}", name, value));
        data_ = std::move(changed);
    });
}

VkExtent2D Look::resolution() const noexcept {
    const Extent size = data_->resolution.value_or(Extent{});
    return {static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
}

Result<std::string> Look::hash() const noexcept {
    return guarded([&] { return look_hash(*data_); });
}

}  // namespace gloam::api
