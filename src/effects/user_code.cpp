#include "effects/user_code.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "graph/glsl_tokens.hpp"

namespace gloam {
namespace {

bool has_body(const Declaration& declaration) {
    return declaration.is_function && declaration.text.ends_with('}');
}

class CodeCheck {
public:
    CodeCheck(const GlslModule& module, const EffectHeader& header) : module_(module), header_(header) {
        for (const Declaration& declaration : module.declarations()) {
            if (has_body(declaration)) bodies_.emplace(declaration.name, &declaration);
        }
    }

    void run() const {
        if (!bodies_.contains(entry_name())) {
            fail("{}:1: there is no function '{}', as in {}", module_.name(), entry_name(),
                 is_surface() ? surface_signature : "vec3 effect(vec3 color)");
        }
        int open_conditions = 0;
        for (const Declaration& declaration : module_.declarations()) {
            if (declaration.text.starts_with('#')) {
                const std::string_view directive = tokenize({module_.name(), declaration.text}).at(1).text;
                open_conditions += directive.starts_with("if") ? 1 : directive == "endif" ? -1 : 0;
            }
            if (declaration.is_function) check_function(declaration, open_conditions > 0);
            for (const NameUse& use : declaration.uses) {
                try {
                    check_use(use);
                } catch (const Error& error) {
                    const auto above = declaration.text.substr(0, use.name.data() - declaration.text.data());
                    fail("{}:{}: {}", module_.name(), declaration.line + std::ranges::count(above, '\n'), error.what());
                }
            }
        }
    }

private:
    static constexpr std::string_view surface_signature = "void surface(inout Surface s)";

    bool is_surface() const { return header_.stage == UserStage::Surface; }
    std::string_view entry_name() const { return is_surface() ? surface_entry : user_entry; }

    void check_function(const Declaration& function, bool is_conditional) const {
        const auto refuse = [&](std::string_view reason) {
            fail("{}:{}: '{}' {}", module_.name(), function.line, function.name, reason);
        };
        if (!bodies_.contains(function.name)) refuse("has no body");
        if (calls_itself(function)) refuse("calls itself, which GLSL does not allow");
        if (function.name != entry_name()) return;
        if (is_conditional || bodies_.count(entry_name()) > 1) refuse("must be defined once, and outside any #if");
        if (!is_surface()) return check_entry(function);
        const auto is_word = [&](std::size_t index, std::string_view word) {
            return index < function.uses.size() && function.uses[index].name == word;
        };
        if (function.return_type != "void" || function.arguments.size() != 1 || !is_word(2, "inout") ||
            !is_word(3, "Surface"))
            refuse(fmt::format("must be declared as {}", surface_signature));
    }

    /// Only the compiler can tell overloads apart, so calls of them are not followed.
    bool calls_itself(const Declaration& function) const {
        std::vector<const Declaration*> callers = {&function};
        std::set<std::string_view> called;
        while (!callers.empty()) {
            const Declaration& caller = *callers.back();
            callers.pop_back();
            for (const NameUse& use : caller.uses) {
                if (!use.is_call || use.name.data() == caller.name.data() || bodies_.count(use.name) != 1) continue;
                if (called.insert(use.name).second) callers.push_back(bodies_.find(use.name)->second);
            }
        }
        return called.contains(function.name);
    }

    void check_entry(const Declaration& entry) const {
        const auto refuse = [&](const std::string& reason) { fail("{}:{}: {}", module_.name(), entry.line, reason); };
        if (entry.return_type != "vec3") refuse(fmt::format("'{}' must return a vec3", user_entry));
        const std::string_view signature = entry.text.substr(0, entry.text.find(')'));
        for (const NameUse& use : entry.uses) {
            if (use.name.data() < signature.data() + signature.size() && (use.name == "out" || use.name == "inout"))
                refuse(fmt::format("'{}' cannot have an '{}' argument; return the colour", user_entry, use.name));
        }
        for (const std::string_view name : entry.arguments) {
            const auto use = std::ranges::find(entry.uses.begin() + 2, entry.uses.end(), name, &NameUse::name);
            const std::string argument =
                use != entry.uses.end() ? fmt::format("{} {}", std::prev(use)->name, name) : std::string(name);
            const auto* layer = std::ranges::find(all_layers, name, layer_name);
            if (layer != all_layers.end() && argument.starts_with("vec3 ")) {
                if (std::ranges::count(header_.layers, *layer) == 0)
                    refuse(fmt::format("'{0}' needs {0} = true in the header", name));
                continue;
            }
            if (argument != "vec3 color" && argument != "Pixel pixel" && argument != "float depth")
                refuse(fmt::format("'{}' can take 'vec3 color', 'Pixel pixel' and 'float depth', not '{}'", user_entry,
                                   argument));
            if (name == "pixel" && header_.stage == UserStage::Color)
                refuse("a color stage sees only the colour; for 'pixel', use stage = \"pixel\"");
            if (name == "depth" && header_.type.depth != DepthUse::Always)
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
        require("depth_at", is_window && header_.type.depth == DepthUse::Always, "stage = \"window\" and depth = true");
        if (use.member.empty()) return;

        const std::vector<Parameter>& parameters = header_.type.parameters;
        const auto found = std::ranges::find(parameters, use.member, &Parameter::name);
        if (found == parameters.end()) {
            std::vector<std::string> names;
            names.reserve(parameters.size());
            for (const Parameter& parameter : parameters) names.push_back(parameter.name);
            fail("the header has no params.{}{}", use.member, suggestion_or_list(use.member, names));
        }
        const bool is_option = found->type == ParameterType::Flag || found->type == ParameterType::Choice;
        if (found->type != ParameterType::Integer && is_option != (use.name == "options")) {
            fail("'{0}' is a {1}; write {2}.{0}", use.member, type_name(found->type), is_option ? "options" : "params");
        }
        for (const std::string& choice : found->choices) {
            if (!bodies_.contains(found->name + '_' + choice))
                fail("options.{0} needs a function for each choice, and there is no {0}_{1}", found->name, choice);
        }
    }

    const GlslModule& module_;
    const EffectHeader& header_;
    std::multimap<std::string_view, const Declaration*> bodies_;
};

}  // namespace

void check_user_code(const GlslModule& module, const EffectHeader& header) {
    CodeCheck(module, header).run();
}

}  // namespace gloam
