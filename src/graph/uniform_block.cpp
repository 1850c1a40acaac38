// lavapipe checks bounds at each read of a uniform, even in a loop. So there the block is `u_given`, and `u` is a copy
// of it. Arrays are left out of the copy, where an index would cost more.

#include "graph/uniform_block.hpp"

#include "base/text.hpp"

namespace gloam {

std::string uniform_declarations(const std::vector<Uniform>& members, const DeviceProfile& device) {
    std::string all;
    std::string copied;
    std::vector<std::string> values;
    for (const Uniform& member : members) {
        const std::string line = fmt::format("    {} {}{};\n", member.type, member.name,
                                             member.array_size > 0 ? fmt::format("[{}]", member.array_size) : "");
        all += line;
        if (!device.is_processor || member.array_size > 0) continue;
        copied += line;
        values.push_back("u_given." + member.name);
    }
    std::string code;
    if (!all.empty()) {
        code = fmt::format("layout(std140, align = 16, binding = 0) uniform Uniforms {{\n{}}} {};\n", all,
                           device.is_processor ? "u_given" : "u");
    }
    if (copied.empty()) return code;
    return code + fmt::format("struct UniformCopies {{\n{}}};\nUniformCopies u = UniformCopies({});\n", copied,
                              joined(values, ", "));
}

std::string uniform_access(std::string_view name, bool is_array, const DeviceProfile& device) {
    return fmt::format("{}.{}", is_array && device.is_processor ? "u_given" : "u", name);
}

}  // namespace gloam
