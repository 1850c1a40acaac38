#include "base/file.hpp"
#include "host/glsl_compiler.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

const char* const shader = "#version 450\nvoid main() {}";

TEST(ShaderCache, ASecondProcessCompilesNothing) {
    const ScratchFolder folder;
    const auto first = LocalServices(folder.path()).compile(shader);
    LocalServices second(folder.path());
    EXPECT_EQ(second.compile(shader), first);
    EXPECT_EQ(second.compilations(), 0);
}

TEST(ShaderCache, ADamagedEntryOrUnusableFolderOnlyCostsTime) {
    const ScratchFolder folder;
    const auto right = LocalServices(folder.path()).compile(shader);
    const std::filesystem::path entry = *std::filesystem::directory_iterator(folder.path());
    write_file(entry, read_file(entry).substr(0, 60));
    EXPECT_EQ(LocalServices(folder.path()).compile(shader), right);
    EXPECT_EQ(LocalServices(entry / "below a file").compile(shader), right);
}

TEST(GlslCompiler, AnErrorNamesItsFileAndLine) {
    EXPECT_THAT(error_of([] {
                    compile_glsl(
                        "#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : require\n"
                        "#line 7 \"mine.glsl\"\nvoid main() { oops; }");
                }),
                testing::StartsWith("mine.glsl:7: 'oops'"));
}

}  // namespace
}  // namespace gloam::test
