#include "effects/user_effect.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "effects/effect_kit.hpp"
#include "look/effect_header.hpp"

namespace gloam {
namespace {

constexpr std::string_view entry_name = "effect";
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

/// Without a byte-order mark, and with a line feed at each line's end.
std::string plain_text(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!text.substr(i).starts_with("\r\n")) result += text[i] == '\r' ? '\n' : text[i];
    }
    return result;
}

/// Holds a user's code to its header, so that a mismatch is reported at the user's line and not in generated code.
class CodeCheck {
public:
    CodeCheck(const GlslModule& module, const EffectHeader& header) : module_(module), header_(header) {}

    void run() const {
        if (!defines(entry_name))
            fail("{}:1: there is no function '{}', as in vec3 {}(vec3 color)", module_.name(), entry_name, entry_name);
        for (const Declaration& declaration : module_.declarations()) {
            if (declaration.is_function && declaration.name == entry_name) check_entry(declaration);
            for (const NameUse& use : declaration.uses) {
                try {
                    check_use(use);
                } catch (const Error& error) {
                    const auto lines_down = std::count(declaration.text.data(), use.name.data(), '\n');
                    fail("{}:{}: {}", module_.name(), declaration.line + lines_down, error.what());
                }
            }
            if (declaration.is_function && !defines(declaration.name))
                fail("{}:{}: '{}' has no body", module_.name(), declaration.line, declaration.name);
        }
    }

private:
    bool defines(std::string_view function) const {
        return std::ranges::any_of(module_.declarations(), [&](const Declaration& declaration) {
            return declaration.is_function && declaration.name == function && declaration.text.ends_with('}');
        });
    }

    void check_entry(const Declaration& entry) const {
        const auto refuse = [&](const std::string& reason) { fail("{}:{}: {}", module_.name(), entry.line, reason); };
        if (entry.return_type != "vec3") refuse(fmt::format("'{}' must return a vec3", entry_name));
        for (const std::string_view name : entry.arguments) {
            const auto use = std::ranges::find(entry.uses.begin() + 2, entry.uses.end(), name, &NameUse::name);
            const std::string argument =
                use != entry.uses.end() ? fmt::format("{} {}", std::prev(use)->name, name) : std::string(name);
            if (argument != "vec3 color" && argument != "Pixel pixel" && argument != "float depth")
                refuse(fmt::format("'{}' can take 'vec3 color', 'Pixel pixel' and 'float depth', not '{}'", entry_name,
                                   argument));
            if (name == "pixel" && header_.stage == UserStage::Color)
                refuse("a color stage sees only the colour; for 'pixel', use stage = \"pixel\"");
            if (name == "depth" && header_.type.depth == DepthUse::Never)
                refuse("'depth' needs depth = true in the header");
        }
    }

    void check_use(const NameUse& use) const {
        const auto require = [&](std::string_view name, bool holds, std::string_view what) {
            if (use.name == name && !holds) fail("'{}' needs {} in the header", name, what);
        };
        const bool is_window = header_.stage == UserStage::Window;
        require("color_sample", header_.stage == UserStage::Warp, "stage = \"warp\"");
        require("color_at", is_window, "stage = \"window\"");
        require("depth_at", is_window && header_.type.depth != DepthUse::Never, "stage = \"window\" and depth = true");
        if (use.member.empty()) return;

        const std::vector<Parameter>& parameters = header_.type.parameters;
        const auto found = std::ranges::find(parameters, use.member, &Parameter::name);
        if (found == parameters.end()) {
            std::vector<std::string> names;
            for (const Parameter& parameter : parameters) names.push_back(parameter.name);
            fail("the header has no params.{}{}", use.member, suggestion_or_list(use.member, names));
        }
        const bool is_option = found->type == ParameterType::Flag || found->type == ParameterType::Choice;
        if (found->type != ParameterType::Integer && is_option != (use.name == "options")) {
            fail("'{0}' is a {1}; write {2}.{0}", use.member, type_name(found->type), is_option ? "options" : "params");
        }
        for (const std::string& choice : found->choices) {
            if (!defines(found->name + '_' + choice))
                fail("options.{0} needs a function for each choice, and there is no {0}_{1}", found->name, choice);
        }
    }

    const GlslModule& module_;
    const EffectHeader& header_;
};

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
    const std::vector<std::string_view>& arguments = module.function(entry_name).arguments;
    return {.color = std::ranges::count(arguments, "color") > 0,
            .depth = std::ranges::count(arguments, "depth") > 0,
            .samples = taps("color_sample", 16),
            .neighbours = taps("color_at", square),
            .depth_neighbours = taps("depth_at", square)};
}

}  // namespace

EffectType user_effect(const std::filesystem::path& path, std::string_view text) {
    const std::string name = printable(path.string());
    if (text.size() > max_bytes) fail("{}: an effect's file can have at most {} bytes", name, max_bytes);
    if (text.find('\0') != std::string_view::npos) fail("{}: this is not UTF-8 text; save it as that", name);
    const auto source = std::make_shared<const Source>(Source{name, plain_text(text)});
    const EffectHeader header = parse_effect_header(source->text, name);
    const GlslModule module({source->name, source->text}, source);
    CodeCheck(module, header).run();

    EffectType type = header.type;
    type.name = printable(path.stem().string());
    type.shader = {source->name, source->text};
    type.user_text = source;
    type.build = [reads = reads_of(module, header.radius), radius = header.radius](Builder& builder,
                                                                                   const Effect& effect) {
        Stage stage(effect, entry_name);
        if (effect.type().depth == DepthUse::Always) builder.depth();
        // An argument is bound to the first read of its name.
        if (reads.color) stage.read("color", builder.picture());
        if (reads.depth) stage.read("depth", builder.depth());
        if (reads.samples > 0) stage.warp("color", builder.picture(), reads.samples);
        if (reads.neighbours > 0) stage.window("color", builder.picture(), radius, reads.neighbours);
        if (reads.depth_neighbours > 0) stage.window("depth", builder.depth(), radius, reads.depth_neighbours);
        builder.apply(stage);
    };
    return type;
}

}  // namespace gloam
