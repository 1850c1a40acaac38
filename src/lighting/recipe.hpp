#pragma once

#include "lighting/panorama.hpp"
#include "look/effect.hpp"

namespace gloam {

/// How to make a preset. Its keys are the options of `gloam lighting make`, and the columns of a sheet.
class Recipe : public Effect {
public:
    explicit Recipe(std::string place = "");

    /// Sets a key from text as people type it. `comma_is_decimal` tells how a sheet writes numbers.
    void set_typed(const std::string& key, const std::string& text, bool comma_is_decimal = false);

    /// Its `name`, or else its source's.
    std::string name() const;
    /// Its source, or else its name: for messages.
    std::string origin() const;
    /// Whether its source is a level or a model.
    bool is_level() const;
    /// Changes with its values, its LUT and `source_digest`, but not with where the files are.
    std::string digest(const std::string& source_digest) const;
    /// The width of panorama that has all the detail that the preset can hold.
    int panorama_width() const;
};

/// What is seen from one place.
struct Surroundings {
    Panorama panorama;  ///< in cd/m^2
    /// A level says whether it has a sun, which is then not in the panorama. A photograph must be searched.
    bool is_photograph = true;
    std::optional<Sun> sun;
    std::optional<float> ev100;
};

/// The recipe's panorama file.
Surroundings photographed(const Recipe& recipe, std::vector<std::string>& notes);

LightingPreset make_preset(const Recipe& recipe, Surroundings surroundings);

}  // namespace gloam
