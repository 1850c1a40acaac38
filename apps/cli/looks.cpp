// The commands that give look files: looks and import.

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "common.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "host/look_hash.hpp"
#include "host/own_inputs.hpp"
#include "look/look_text.hpp"
#include "reshade/import.hpp"

namespace gloam::cli {
namespace fs = std::filesystem;

void looks(const LooksOptions& options) {
    if (options.hash) return fmt::print("{}\n", look_hash(open_look({options.name})));
    if (!options.name.empty()) return fmt::print("{}", shipped_look(options.name).text);
    const Catalog catalog = built_in_effects();
    for (const std::string& shipped : shipped_look_names())
        fmt::print("{:<14}{}\n", shipped, load_look(shipped, catalog).look.description);
}

void import_preset(const ImportOptions& options) {
    reshade::Import import = reshade::import_preset(read_text(options.preset), options.preset, built_in_effects());
    refuse_to_replace(options.output, {options.preset});
    refuse_to_replace(options.output, files_of(import.look));
    import.look.move_to(options.output.empty() ? fs::current_path() : fs::absolute(options.output).parent_path());
    print_notes(import.notes);
    if (options.output.empty()) return fmt::print("{}", to_toml(import.look));
    write_file(options.output, to_toml(import.look));
}

}  // namespace gloam::cli
