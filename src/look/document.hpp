#pragma once

// TOML files other than looks, declared like effects so that they share validation, controls and saving.

#include "look/effect.hpp"

namespace gloam {

/// A kind of record with these keys and no others.
std::shared_ptr<const EffectType> record_type(std::string name, std::string purpose, std::vector<Parameter> keys);

struct Schema {
    std::shared_ptr<const EffectType> settings;            ///< the top of the file; "a.b" is the key b of the table [a]
    std::vector<std::shared_ptr<const EffectType>> items;  ///< each is a [[table]] of its name
    int format = 1;                                        ///< the number that this release writes
    /// A key whose text gives an item more keys, and the item's type once that is known.
    std::string extending_key;
    std::function<std::shared_ptr<const EffectType>(const std::string& text)> extended;
};

inline constexpr std::size_t max_items = 10000;

struct Document {
    Effect settings;
    std::vector<Effect> items;  ///< in the file's order
};

/// Throws with `origin` and the line.
Document parse_document(std::string_view text, const std::filesystem::path& origin, const Schema& schema);

/// The document as TOML, with the keys that were set.
std::string to_toml(const Document& document, const Schema& schema);

/// `text`, changed as little as it takes to hold `document`, which was parsed from it and then edited.
std::string rewrite_document(std::string_view text, const std::filesystem::path& origin, const Document& document,
                             const Schema& schema);

}  // namespace gloam
