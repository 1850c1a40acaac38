#include "host/glsl_compiler.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace {

/// glslang keeps its tables for the whole process; building them is most of the first compilation's time.
struct Glslang {
    Glslang() { glslang::InitializeProcess(); }
    ~Glslang() { glslang::FinalizeProcess(); }
};

/// The shader writer calls a stage's `name` s3_name, which is not what its author wrote.
std::string without_stage_prefixes(std::string message) {
    for (std::size_t at = message.find("'s"); at != std::string::npos; at = message.find("'s", at + 1)) {
        const std::size_t end = message.find_first_not_of("0123456789", at + 2);
        if (end > at + 2 && end < message.size() && message[end] == '_') message.erase(at + 1, end - at);
    }
    return message;
}

[[noreturn]] void fail_with_first_error(std::string_view log) {
    constexpr std::string_view prefix = "ERROR: ";
    for (const std::string& line : split(log, '\n')) {
        if (line.starts_with(prefix)) fail("{}", without_stage_prefixes(line.substr(prefix.size())));
    }
    fail("a shader does not compile: {}", log);
}

}  // namespace

std::vector<std::uint32_t> compile_glsl(const std::string& source, ShaderKind kind) {
    static const Glslang tables;
    const EShLanguage language = kind == ShaderKind::Compute  ? EShLangCompute
                                 : kind == ShaderKind::Vertex ? EShLangVertex
                                                              : EShLangFragment;
    const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

    glslang::TShader shader(language);
    const char* text = source.c_str();
    shader.setStrings(&text, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    if (!shader.parse(GetDefaultResources(), 450, false, rules)) fail_with_first_error(shader.getInfoLog());

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) fail_with_first_error(program.getInfoLog());
    std::vector<std::uint32_t> spirv;
    glslang::GlslangToSpv(*program.getIntermediate(language), spirv);
    return spirv;
}

void warm_up_glsl_compiler() {
    compile_glsl("#version 450\nvoid main() {}");
}

std::string glsl_compiler_version() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

}  // namespace gloam
