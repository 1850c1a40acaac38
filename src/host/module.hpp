#pragma once

#include <string_view>

namespace gloam {

const void* module_table(std::string_view name, std::string_view library);

/// Loads libgloam_NAME.so, from the build tree or from beside an installed program, and gives the table that its
/// `extern "C" const Table* gloam_NAME_module(const char* version)` returns; that is null for another release.
/// Modules keep large libraries out of the program's start-up. `library` names that in errors.
template <class Table>
const Table& load_module(std::string_view name, std::string_view library) {
    return *static_cast<const Table*>(module_table(name, library));
}

}  // namespace gloam
