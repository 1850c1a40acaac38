#include "effects/user_effect.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text_file.hpp"
#include "effects/effect_kit.hpp"
#include "effects/user_code.hpp"

namespace gloam {
namespace {

constexpr std::size_t max_bytes = 1 << 18;

struct Source {
    std::string name;
    std::string text;
};

/// A path as it can stand between the quotes of a #line directive, and on one line of a message.
std::string printable(std::string path) {
    constexpr std::size_t longest = 300;
    std::ranges::replace_if(
        path, [](unsigned char letter) { return letter < ' ' || letter == 0x7f || letter == '"' || letter == '\\'; },
        '_');
    return path.size() > longest ? "..." + path.substr(path.size() - longest) : path;
}

/// What the code reads, for the planner.
struct Reads {
    bool color = false;
    bool depth = false;
    float samples = 0;
    float neighbours = 0;
    float depth_neighbours = 0;
};

Reads reads_of(const GlslModule& module, int radius) {
    std::multiset<std::string_view> names;
    for (const Declaration& declaration : module.declarations()) {
        for (const NameUse& use : declaration.uses) names.insert(use.name);
    }
    const bool loops = names.contains("for") || names.contains("while");
    const auto taps = [&](std::string_view function, int per_loop) {
        return static_cast<float>(names.count(function) * (loops ? per_loop : 1));
    };
    const int square = (2 * radius + 1) * (2 * radius + 1);
    const std::vector<std::string_view>& arguments = module.function(user_entry).arguments;
    return {.color = std::ranges::count(arguments, "color") > 0,
            .depth = std::ranges::count(arguments, "depth") > 0,
            .samples = taps("color_sample", 16),
            .neighbours = taps("color_at", square),
            .depth_neighbours = taps("depth_at", square)};
}

/// A user's file, checked: its header, whose type has the code, and that code cut up.
std::pair<EffectHeader, GlslModule> read_user_file(const std::filesystem::path& path, std::string_view text,
                                                   bool is_surface) {
    const std::string name = printable(path.string());
    if (text.size() > max_bytes) fail("{}: an effect's file can have at most {} bytes", name, max_bytes);
    if (text.contains('\0')) fail("{}: this is not UTF-8 text; save it as that", name);
    const auto source = std::make_shared<const Source>(Source{name, with_plain_lines(text)});
    EffectHeader header = parse_effect_header(source->text, name);
    if (is_surface != (header.stage == UserStage::Surface)) {
        fail("{}: {}", name,
             is_surface ? "a material's function needs stage = \"surface\" in its header"
                        : "this is a material's surface function, not an effect");
    }
    GlslModule module({source->name, source->text}, source);
    check_user_code(module, header);
    header.type.name = printable(path.stem().string());
    header.type.shader = {source->name, source->text};
    header.type.user_text = source;
    return {std::move(header), std::move(module)};
}

ImageId layer_for_user(Builder& builder, Layer layer) {
    if (const auto image = builder.layer(layer)) return *image;
    if (layer == Layer::Normals) return builder.normals(builder.depth());
    fail("it needs the {} layer, which `gloam render` gives and this picture lacks", layer_name(layer));
}

}  // namespace

EffectType user_surface(const std::filesystem::path& path, std::string_view text) {
    return read_user_file(path, text, true).first.type;
}

EffectType user_effect(const std::filesystem::path& path, std::string_view text) {
    const auto [header, module] = read_user_file(path, text, false);
    EffectType type = header.type;
    type.build = [reads = reads_of(module, header.radius), radius = header.radius, layers = header.layers](
                     Builder& builder, const Effect& effect) {
        Stage stage(effect, user_entry);
        if (effect.type().depth == DepthUse::Always) builder.depth();
        // An argument is bound to the first read of its name.
        if (reads.color) stage.read("color", builder.picture());
        if (reads.depth) stage.read("depth", builder.depth());
        for (const Layer layer : layers) stage.read(layer_name(layer), layer_for_user(builder, layer));
        if (reads.samples > 0) stage.warp("color", builder.picture(), reads.samples);
        if (reads.neighbours > 0) stage.window("color", builder.picture(), radius, reads.neighbours);
        if (reads.depth_neighbours > 0) stage.window("depth", builder.depth(), radius, reads.depth_neighbours);
        // Nothing says whether it thresholds.
        builder.apply(stage.amplifies());
    };
    return type;
}

}  // namespace gloam
