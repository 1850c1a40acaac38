#include "graph/shader_library.hpp"

#include <algorithm>

#include "color/transfer.hpp"

namespace gloam {

std::string library_code(std::vector<NameUse> uses, const DeviceProfile& device) {
    // Each file may use those after it, and gives way to them where they declare the same name.
    std::vector<GlslModule> modules = {GlslModule(graph_shader("library.glsl"))};
    for (const EmbeddedFile& file : color_shaders()) modules.emplace_back(file);
    if (device.is_processor) modules.emplace_back(graph_shader("processor_library.glsl"));

    std::string code;
    for (auto module = modules.begin(); module != modules.end(); ++module) {
        std::string part;
        for (const Declaration* declaration : module->reachable(uses)) {
            const auto replaces = [&](const GlslModule& later) {
                return std::ranges::count(later.declarations(), declaration->name, &Declaration::name) > 0;
            };
            if (std::any_of(module + 1, modules.end(), replaces)) continue;
            part += module->with_place(*declaration, declaration->text);
            uses.insert(uses.end(), declaration->uses.begin(), declaration->uses.end());
        }
        code.insert(0, part);
    }
    return code;
}

}  // namespace gloam
