#include "support/gltf_text.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gloam::test {

std::filesystem::path write_gltf(const ScratchFolder& folder, const std::string& name,
                                 const std::vector<std::pair<std::string, std::vector<float>>>& accessors,
                                 std::string rest) {
    std::string bytes;
    std::string list;
    for (const auto& [type, numbers] : accessors) {
        const int components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        list += fmt::format("{}{{'bufferView':0,'byteOffset':{},'componentType':5126,'type':'{}','count':{}}}",
                            list.empty() ? "" : ",", bytes.size(), type, numbers.size() / components);
        bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
    }
    rest = fmt::format(
        "{{'asset':{{'version':'2.0'}},'buffers':[{{'uri':'{0}.bin','byteLength':{1}}}],"
        "'bufferViews':[{{'buffer':0,'byteLength':{1}}}],'accessors':[{2}],{3}}}",
        name, bytes.size(), list, rest);
    std::ranges::replace(rest, '\'', '"');
    folder.write(name + ".bin", bytes);
    return folder.write(name + ".gltf", rest);
}

std::filesystem::path write_card(const ScratchFolder& folder, const std::string& material, const std::string& more) {
    return write_gltf(folder, "card",
                      {{"VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0}}, {"VEC2", {0, 1, 1, 1, 0, 0, 1, 0}}},
                      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':5,'material':0}]}],"
                      "'nodes':[{'mesh':0}],'materials':[" +
                          material + "]" + more);
}

}  // namespace gloam::test
