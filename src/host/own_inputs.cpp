#include "host/own_inputs.hpp"

#include "base/error.hpp"

namespace gloam {

Paths files_of(const Look& look) {
    Paths files;
    for (const Effect& effect : look.effects) {
        if (!effect.type().file.empty()) files.push_back(look.resolve(effect.type().file));
        for (const std::string& key : effect.file_keys()) files.push_back(look.resolve(effect.text(key)));
    }
    return files;
}

void refuse_to_replace(const std::filesystem::path& output, const Paths& inputs, std::string_view way_out) {
    std::error_code missing;
    for (const std::filesystem::path& input : inputs) {
        if (equivalent(input, output, missing))
            fail("{}: the output would replace this input; choose another name{}", output.string(), way_out);
    }
}

}  // namespace gloam
