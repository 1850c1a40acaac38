#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gloam {

enum class ShaderKind { Compute, Vertex, Fragment };

/// SPIR-V for Vulkan 1.0. Throws the compiler's first error, with its file and line.
std::vector<std::uint32_t> compile_glsl(const std::string& source, ShaderKind kind = ShaderKind::Compute);

/// Does what makes a process's first compilation slow, about 100 ms, for a caller that has time now and not later.
void warm_up_glsl_compiler();

/// Changes whenever compile_glsl may give other code.
std::string glsl_compiler_version();

}  // namespace gloam
