#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "base/embedded.hpp"
#include "color/signal.hpp"
#include "look/parameter.hpp"

namespace gloam {

class Builder;
class Effect;

enum class DepthUse { Never, Sometimes, Always };

/// Everything that gloam knows about a kind of effect.
struct EffectType {
    std::string name;
    std::string purpose;           ///< one line
    std::optional<Signal> signal;  ///< what the picture is converted to first; none takes it as it comes
    DepthUse depth = DepthUse::Never;
    bool conceals_input = false;                         ///< it exists to take detail away from the player
    std::vector<Parameter> parameters;                   ///< without the common ones
    std::function<void(Builder&, const Effect&)> build;  ///< declares the stages
    EmbeddedFile shader;
    std::string file;                       ///< of a user's effect, as the look names it
    std::shared_ptr<const void> user_text;  ///< owns what a user's `shader` views
    bool is_record = false;                 ///< it is part of a Document, and lacks the common keys

    /// Its own parameter or a common one. Throws, with the nearest name, if there is none.
    const Parameter& parameter(std::string_view key) const;
    /// Its own, and then the common ones.
    std::vector<const Parameter*> all_parameters() const;
};

/// The keys that every effect takes.
const std::vector<Parameter>& common_parameters();

/// The effects that a look may name.
struct Catalog {
    std::vector<std::shared_ptr<const EffectType>> types;
    /// Makes a user's effect from its file's path and text.
    EffectType (*from_glsl)(const std::filesystem::path&, std::string_view) = nullptr;
    /// Fetches that text.
    std::function<std::string(const std::filesystem::path&)> read;

    /// The effect that a look calls `name`: one of `types`, or for a name that ends in .glsl, the file at `path`.
    std::shared_ptr<const EffectType> open(const std::string& name, const std::filesystem::path& path) const;
    /// Throws, with the nearest name, if there is none.
    const std::shared_ptr<const EffectType>& find(std::string_view name) const;
};

/// One effect of a look: a type, and the values that were set. They are always valid.
class Effect {
public:
    explicit Effect(std::shared_ptr<const EffectType> type, std::string place = "");

    const EffectType& type() const { return *type_; }
    /// "file:line" of its definition, for messages.
    const std::string& place() const { return place_; }
    /// Its `name`, or else its type's.
    std::string label() const;
    /// Gives a user's effect another name for the same file.
    void set_type_file(std::string file);

    /// Throws if the type has no such key or the value does not fit it.
    Effect& set(std::string_view key, Value value);
    void unset(std::string_view key);
    bool is_set(std::string_view key) const { return values_.contains(key); }

    /// The keys that name a file, and not one of gloam's own images.
    std::vector<std::string> file_keys() const;

    /// What was set, or else the default.
    const Value& value(std::string_view key) const;
    bool flag(std::string_view key) const { return std::get<bool>(value(key)); }
    float number(std::string_view key) const { return std::get<float>(value(key)); }
    int integer(std::string_view key) const { return static_cast<int>(number(key)); }
    const std::string& text(std::string_view key) const { return std::get<std::string>(value(key)); }
    const Rows& rows(std::string_view key) const { return std::get<Rows>(value(key)); }
    glm::vec2 pair(std::string_view key) const;
    /// A colour, channels or a vector.
    glm::vec3 channels(std::string_view key) const;

private:
    std::shared_ptr<const EffectType> type_;
    std::string place_;
    std::map<std::string, Value, std::less<>> values_;
};

}  // namespace gloam
