#include "graph/stage.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "base/error.hpp"

namespace gloam {
namespace {

/// About how many tokens of GLSL become one instruction, with vectors of three.
constexpr float tokens_per_instruction = 5;

float count_powers(const std::vector<const Declaration*>& code) {
    constexpr std::array<std::pair<std::string_view, float>, 7> weights = {{{"pow", 1},
                                                                            {"exp", 0.5f},
                                                                            {"exp2", 0.5f},
                                                                            {"log2", 0.5f},
                                                                            {"signed_pow", 3},
                                                                            {"srgb_decode", 2},
                                                                            {"srgb_encode", 2}}};
    float count = 0;
    for (const Declaration* declaration : code) {
        for (const auto& [name, weight] : weights)
            count += weight * static_cast<float>(std::ranges::count(declaration->uses, name, &NameUse::name));
    }
    return count;
}

}  // namespace

Stage& Stage::add_read(Read read) {
    stage_.reads.push_back(std::move(read));
    return *this;
}

Stage& Stage::read(std::string_view name, ImageId image) {
    return add_read({std::string(name), image});
}

Stage& Stage::window(std::string_view name, ImageId image, int radius, float taps) {
    const auto square = static_cast<float>((2 * radius + 1) * (2 * radius + 1));
    return add_read({std::string(name), image, Access::Window, radius, taps > 0 ? taps : square});
}

Stage& Stage::texels(std::string_view name, ImageId image, float taps) {
    return add_read({std::string(name), image, Access::Texels, 0, taps});
}

Stage& Stage::filtered(std::string_view name, ImageId image, float taps) {
    return add_read({std::string(name), image, Access::Filtered, 0, taps});
}

Stage& Stage::tiled(std::string_view name, ImageId image, float taps) {
    return add_read({std::string(name), image, Access::Tiled, 0, taps});
}

Stage& Stage::warp(std::string_view name, ImageId image, float taps) {
    return add_read(
        {.name = std::string(name), .image = image, .access = Access::Filtered, .taps = taps, .is_warp = true});
}

Stage& Stage::reads_buffer(std::string_view name, std::string_view type, BufferId buffer) {
    stage_.buffers.push_back({std::string(name), std::string(type), buffer, false});
    return *this;
}

Stage& Stage::writes_buffer(std::string_view name, std::string_view type, BufferId buffer) {
    stage_.buffers.push_back({std::string(name), std::string(type), buffer, true});
    return *this;
}

Stage& Stage::add_uniform(Uniform uniform) {
    stage_.uniforms.push_back(std::move(uniform));
    return *this;
}

Stage& Stage::uniform(std::string_view name, int value) {
    return add_uniform({std::string(name), "int", 0, {{std::bit_cast<float>(value), 0, 0, 0}}});
}

Stage& Stage::uniform(std::string_view name, float value) {
    return add_uniform({std::string(name), "float", 0, {{value, 0, 0, 0}}});
}

Stage& Stage::uniform(std::string_view name, glm::vec2 value) {
    return add_uniform({std::string(name), "vec2", 0, {{value, 0, 0}}});
}

Stage& Stage::uniform(std::string_view name, glm::vec3 value) {
    return add_uniform({std::string(name), "vec3", 0, {{value, 0}}});
}

Stage& Stage::uniform(std::string_view name, glm::vec4 value) {
    return add_uniform({std::string(name), "vec4", 0, {value}});
}

Stage& Stage::uniform(std::string_view name, const glm::mat3& value) {
    return add_uniform({std::string(name), "mat3", 0, {{value[0], 0}, {value[1], 0}, {value[2], 0}}});
}

Stage& Stage::uniform(std::string_view name, std::vector<glm::vec4> array) {
    const auto count = static_cast<int>(array.size());
    return add_uniform({std::string(name), "vec4", count, std::move(array)});
}

Stage& Stage::option(std::string_view name, bool value) {
    stage_.options[std::string(name)] = value ? "true" : "false";
    return *this;
}

Stage& Stage::option(std::string_view name, int value) {
    stage_.options[std::string(name)] = fmt::format("({})", value);
    return *this;
}

Stage& Stage::choose(std::string_view name, std::string_view choice) {
    stage_.options[std::string(name)] = fmt::format("{}_{}", name, choice);
    return *this;
}

Stage& Stage::size(Extent size) {
    size_ = size;
    return *this;
}

Stage& Stage::precision(Precision precision) {
    precision_ = precision;
    return *this;
}

Stage& Stage::amplifies(Amplification amplification) {
    stage_.amplification = amplification;
    return *this;
}

Stage& Stage::levels(int levels) {
    levels_ = levels;
    return *this;
}

Stage& Stage::cost(float instructions) {
    stage_.cost = instructions;
    return *this;
}

Stage& Stage::once() {
    stage_.once = true;
    return *this;
}

void Stage::bind_uniform(std::string_view key) {
    if (std::ranges::find(stage_.uniforms, key, &Uniform::name) != stage_.uniforms.end()) return;
    if (effect_ == nullptr) fail("{}: nothing sets params.{}", shader_.name, key);
    switch (effect_->type().parameter(key).type) {
        case ParameterType::Integer: uniform(key, effect_->integer(key)); break;
        case ParameterType::Number: uniform(key, effect_->number(key)); break;
        case ParameterType::Pair:
        case ParameterType::Interval: uniform(key, effect_->pair(key)); break;
        case ParameterType::Vector:
        case ParameterType::Channels:
        case ParameterType::Color: uniform(key, effect_->channels(key)); break;
        default: fail("{}: '{}' is not a number; use options.{}", shader_.name, key, key);
    }
}

void Stage::bind_option(std::string_view key) {
    if (stage_.options.contains(key)) return;
    if (effect_ == nullptr) fail("{}: nothing sets options.{}", shader_.name, key);
    switch (effect_->type().parameter(key).type) {
        case ParameterType::Flag: option(key, effect_->flag(key)); break;
        case ParameterType::Integer: option(key, effect_->integer(key)); break;
        case ParameterType::Choice: choose(key, effect_->text(key)); break;
        default: fail("{}: '{}' is not a flag, integer or choice; use params.{}", shader_.name, key, key);
    }
}

GraphStage Stage::linked(std::shared_ptr<const GlslModule> module) const {
    Stage bound = *this;
    GraphStage& stage = bound.stage_;
    std::vector<NameUse> roots = {{.name = stage_.entry, .is_call = true}};
    for (const BufferUse& use : stage_.buffers) roots.push_back({use.type});

    std::set<std::string_view> named;
    stage.code = module->reachable(roots, [&](const NameUse& use) {
        if (use.member.empty()) return use;
        named.insert(use.member);
        if (use.name == "params") {
            bound.bind_uniform(use.member);
            return use;
        }
        bound.bind_option(use.member);
        return NameUse{.name = stage.options.find(use.member)->second, .is_call = true};
    });
    std::erase_if(stage.uniforms, [&](const Uniform& uniform) { return !named.contains(uniform.name); });
    std::erase_if(stage.options, [&](const auto& option) { return !named.contains(option.first); });

    if (stage.cost == 0) {
        for (const Declaration* declaration : stage.code)
            stage.cost += declaration->token_count / tokens_per_instruction;
    }
    stage.powers = count_powers(stage.code);
    stage.module = std::move(module);
    return std::move(stage);
}

}  // namespace gloam
