#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

namespace gloam::layer {

/// A symbol of a window system's library. Those are opened only if the game uses that system, and never closed.
template <class Pointer>
Pointer symbol(const char* library, const char* name) {
    void* opened = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    void* found = opened != nullptr ? dlsym(opened, name) : nullptr;
    if (found == nullptr) fail("there are no hotkeys and no overlay, since {} is missing or too old", library);
    return reinterpret_cast<Pointer>(found);
}

/// Declares a member that holds the library's function of the same name.
#define GLOAM_IMPORT(library, name) decltype(&::name) name = symbol<decltype(&::name)>(library, #name);

}  // namespace gloam::layer
