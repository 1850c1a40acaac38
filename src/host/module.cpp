#include "host/module.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "base/error.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

fs::path module_path(std::string_view name) {
    const fs::path program_folder = fs::read_symlink("/proc/self/exe").parent_path();
    fs::path path;
    // The build tree's program, its tests, and an installed program.
    for (const char* folder : {"lib/gloam", "../lib/gloam", GLOAM_MODULES_FROM_PROGRAM}) {
        path = (program_folder / folder / fmt::format("libgloam_{}.so", name)).lexically_normal();
        if (fs::exists(path)) break;
    }
    return path;
}

}  // namespace

const void* module_table(std::string_view name, std::string_view library) {
    const fs::path path = module_path(name);
    if (!fs::exists(path)) fail("this gloam was built without {}: there is no {}", library, path.string());
    // Never closed: its code runs in the objects and errors that it hands out.
    void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) fail("this needs {}'s libraries: {}", library, dlerror());
    using Entry = const void* (*)(const char*);
    const auto entry = reinterpret_cast<Entry>(dlsym(handle, fmt::format("gloam_{}_module", name).c_str()));
    const void* table = entry != nullptr ? entry(GLOAM_VERSION) : nullptr;
    if (table == nullptr) fail("{}: it belongs to another release; install gloam again", path.string());
    return table;
}

}  // namespace gloam
