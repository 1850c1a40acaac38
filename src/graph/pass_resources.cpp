#include "graph/pass_resources.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.hpp"
#include "graph/uniform_block.hpp"

namespace gloam {

std::string_view glsl_type(const GraphImage& image) {
    return glsl_types.at(image.channels - 1);
}

std::string PassResources::constant(std::string_view type, glm::vec4 bits) {
    const std::string name = fmt::format("c{}", pass_.constants.size());
    pass_.constants.push_back(bits);
    constants_.push_back({name, std::string(type)});
    return uniform_access(name, false, options_.device);
}

const PassResources::SizeNames& PassResources::size_names(ImageId image) {
    const auto [width, height] = graph_[image].size;
    const auto [entry, is_new] = sizes_.try_emplace({width, height});
    if (is_new) {
        entry->second = {constant("ivec2", {std::bit_cast<float>(width), std::bit_cast<float>(height), 0, 0}),
                         constant("vec2", {1.0f / width, 1.0f / height, 0, 0})};
    }
    return entry->second;
}

std::string PassResources::size_of(ImageId image, BindingKind sampler) {
    if (graph_[image].source == ImageSource::File) return fmt::format("textureSize({}, 0)", reader(image, sampler));
    return size_names(image).size;
}

std::string PassResources::texel_size_of(ImageId image) {
    return size_names(image).reciprocal;
}

std::string PassResources::table_constant(ImageId table, int index) {
    return fmt::format("{}_{}", reader(table, BindingKind::Nearest), index);
}

int PassResources::add_binding(const Binding& binding) {
    pass_.bindings.push_back(binding);
    return static_cast<int>(pass_.bindings.size()) - 1 + first_resource_binding;
}

bool PassResources::is_loaded(const GraphImage& image, BindingKind sampler) const {
    const bool is_own = image.source == ImageSource::Stage || image.content != FileContent::Picture;
    return options_.device.is_processor && is_own && image.levels == 1 && sampler != BindingKind::Repeating;
}

std::string PassResources::reader(ImageId image, BindingKind sampler) {
    const GraphImage& description = graph_[image];
    const bool loads = is_loaded(description, sampler);
    const Binding binding{loads ? BindingKind::LoadedImage : sampler, image};
    const auto found = std::ranges::find(pass_.bindings, binding);
    const auto number = found - pass_.bindings.begin() + first_resource_binding;
    std::string name = fmt::format("image{}", number);
    if (found != pass_.bindings.end()) return name;

    add_binding(binding);
    const bool is_lut = description.content != FileContent::Picture;
    const int dimensions = is_lut ? 3 : 2;
    declarations_ += loads ? fmt::format("layout(binding = {}, {}) uniform readonly image{}D {};\n", number,
                                         traits(options_.format_of(description)).name, dimensions, name)
                           : fmt::format("layout(binding = {}) uniform sampler{}D {};\n", number, dimensions, name);
    // Only the runtime reads the file. As constants, what it lacks costs nothing.
    for (int i = 0; is_lut && i < constants_per_lut_table; ++i) {
        declarations_ += fmt::format("layout(constant_id = {}) const {} {}_{} = 0;\n",
                                     constants_per_lut_table * number + i, i == 0 ? "int" : "float", name, i);
    }
    return name;
}

std::string PassResources::value_of(ImageId image, std::string_view texel) {
    const GraphImage& description = graph_[image];
    std::string value = is_extended(description)
                            ? fmt::format("from_extended_halves({})", texel)
                            : fmt::format("{}.{}", texel, std::string_view("rgba").substr(0, description.channels));
    if (description.scale == 1) return value;
    const auto [inverse, is_new] = inverse_scales_.try_emplace(image);
    if (is_new) inverse->second = constant("float", glm::vec4(1 / description.scale));
    return fmt::format("{} * {}", value, inverse->second);
}

std::string PassResources::fetch(ImageId image, std::string_view position, BindingKind sampler,
                                 std::string_view level) {
    const std::string name = reader(image, sampler);
    return value_of(image, is_loaded(graph_[image], sampler)
                               ? fmt::format("imageLoad({}, {})", name, position)
                               : fmt::format("texelFetch({}, {}, {})", name, position, level));
}

std::string PassResources::filtering(ImageId image, BindingKind sampler) {
    const std::string name = reader(image, sampler);
    if (!is_loaded(graph_[image], sampler))
        return fmt::format("return {};", value_of(image, fmt::format("textureLod({}, uv, 0.0)", name)));
    const std::string blend = fmt::format(
        "blended(imageLoad({0}, at.low), imageLoad({0}, ivec2(at.high.x, at.low.y)), "
        "imageLoad({0}, ivec2(at.low.x, at.high.y)), imageLoad({0}, at.high), at.fraction)",
        name);
    return fmt::format("Quad at = quad_at(uv, {}); return {};", size_of(image), value_of(image, blend));
}

std::string PassResources::storing(ImageId image) {
    const GraphImage& description = graph_[image];
    constexpr std::array<std::string_view, 4> padding = {", 0.0, 0.0, 0.0", ", 0.0, 0.0", ", 0.0", ""};
    std::string texel = fmt::format("vec4(value{})", padding.at(description.channels - 1));
    if (description.scale != 1) texel += " * " + constant("float", glm::vec4(description.scale));
    const FormatTraits storage = traits(options_.format_of(description));
    if (storage.is_float && description.saturate) {
        const std::string_view rounding = is_extended(description) ? "to_extended_halves" : "round_to_half";
        texel = storage.sample_bytes == 2 ? fmt::format("{}(finite({}, half_max))", rounding, texel)
                                          : fmt::format("finite({}, 1e30)", texel);
    }
    std::string body = fmt::format("    vec4 texel = {};\n", texel);
    for (int level = 0; level < description.levels; ++level) {
        const int binding = add_binding({BindingKind::WrittenImage, image, level});
        declarations_ += fmt::format("layout(binding = {0}) uniform writeonly image2D image{0};\n", binding);
        // Levels round their size down, so the last pixels of an odd level have no place in the next.
        body += fmt::format(
            "    if (((p.x | p.y) & {2}) == 0 && all(lessThan(p >> {1}, max({3} >> {1}, 1)))) imageStore(image{0}, "
            "p >> {1}, texel);\n",
            binding, level, (1 << level) - 1, size_of(image));
    }
    return body;
}

}  // namespace gloam
