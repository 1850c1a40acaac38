// These install the existing build, and never compile gloam again.

#include "base/error.hpp"
#include "base/file.hpp"
#include "support/device_test.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string source = fs::current_path();
const std::string build = fs::path(GLOAM_PROGRAM).parent_path();

class Package : public ShellTest {
protected:
    /// Into "my prefix", by way of another, since nothing may remember where it was installed.
    void install() const { output_of(fmt::format("cmake --install '{}' --prefix first; mv first 'my prefix'", build)); }

    void build_example(const std::string& name) const {
        output_of(fmt::format(
            "cmake -S 'my prefix/share/doc/gloam/examples/{0}' -B {0} -G Ninja \"-DCMAKE_PREFIX_PATH=$PWD/my prefix\"\n"
            "cmake --build {0} >&2",
            name));
    }

    void expect_whole_and_working(const std::string& prefix) const {
        const std::string files = output_of("cd '" + prefix + "'; find . -xtype f");
        for (const char* file :
             {"bin/gloam", "libgloam.so", "include/gloam/gloam.h", "include/gloam/gloam.hpp",
              "cmake/gloam/gloamConfig.cmake", "pkgconfig/gloam.pc", "implicit_layer.d/gloam_64.json",
              "gloam/looks/photo.toml", "completions/gloam.bash", "_gloam", "gloam.fish", "man1/gloam.1",
              "applications/gloam.desktop", "CHANGELOG.md"}) {
            EXPECT_THAT(files, HasSubstr(file));
        }
        write_picture(folder / "1.png", {Image({16, 16}, PixelFormat::Rgba8)});
        write_look("white", "{type = 'vignette', color = 1}");
        const std::string gloam = fmt::format("LD_DEBUG=files '{}/bin/gloam' ", prefix);
        EXPECT_THAT(output_of(gloam + "apply %d.png -o out.mp4 --look white.toml 2>&1; test -s out.mp4"),
                    AllOf(HasSubstr("gloam/libgloam_video.so"), Not(HasSubstr(build))));
        EXPECT_THAT(output_of(gloam + "run --look white.toml -- vulkaninfo --summary 2>&1"),
                    AllOf(ContainsRegex("calling init: [^\n]*libgloam_layer.so"), Not(HasSubstr(build))));
    }
};

TEST_F(Package, AnInstalledGloamWorksAndExportsOnlyItsApi) {
    install();
    expect_whole_and_working("my prefix");
    const std::string symbols = "nm -DC --defined-only my*/lib*/libgloam.so | cut -d ' ' -f 3-";
    EXPECT_THAT(output_of(symbols), AllOf(HasSubstr("gloam_apply"), HasSubstr("gloam::api::Renderer::record")));
    EXPECT_EQ(output_of(symbols + R"( | sed -E '/^gloam_[a-z_]+$|^gloam::api::(Look|Renderer)::[~=_a-zA-Z]+[[(]/d')"),
              "");

    const std::string version = output_of("PKG_CONFIG_PATH=$(echo my*/lib*/pkgconfig) pkg-config --modversion gloam");
    EXPECT_EQ(output_of("my*/bin/gloam --version"), "gloam " + version);
    EXPECT_THAT(read_file("CHANGELOG.md"), HasSubstr("## " + version));
}

TEST_F(Package, TheDebWorksWithoutTheCompilersLibraries) {
    output_of(fmt::format("cpack --config '{}/CPackConfig.cmake' -B .; dpkg -x gloam_*.deb root", build));
    expect_whole_and_working("root/usr");
    EXPECT_THAT(output_of("dpkg -f gloam_*.deb Depends"),
                AllOf(HasSubstr("libvulkan1"), HasSubstr("libavcodec"), HasSubstr("libopenexr")));
    for (const char* opened_by_the_overlay : {"libwayland-client0", "libx11-xcb1", "libxcb-xinput0", "libxkbcommon0"})
        EXPECT_THAT(output_of("dpkg -f gloam_*.deb Depends"), HasSubstr(opened_by_the_overlay));
    output_of(R"sh(dpkg-checkbuilddeps -d "$(dpkg -f gloam_*.deb Depends)" /dev/null)sh");
    // No package has the C++ runtime of a compiler that is not the system's.
    const bool is_systems = output_of("realpath $(c++ -print-file-name=libstdc++.so.6)").starts_with("/usr/lib");
    for (const std::string file : {"gloam", "libgloam.so"}) {
        const std::string libraries = output_of("ldd $(find root -xtype f -name " + file + ")");
        EXPECT_EQ(libraries.contains("gloam/runtime/libstdc++"), !is_systems) << libraries;
    }
}

// Twice the light, through x (1 + x / 11.2^2) / (1 + x) and the sRGB curve.
TEST_F(Package, TheCExampleBuildsWithCMakeAndPkgConfig) {
    install();
    build_example("pixels");
    const auto is_right = testing::StartsWith("0 0 0\n109 109 109\n188 188 188\n");
    EXPECT_THAT(output_of("pixels/pixels"), is_right);
    EXPECT_THAT(
        output_of(fmt::format(
            "mv my* opt; export PKG_CONFIG_PATH=$(echo opt/lib*/pkgconfig)\n"
            "gcc -Wall -Wextra -Werror '{}/examples/pixels/main.c' $(pkg-config --cflags --libs gloam)\n"
            "echo '#include <gloam/gloam.h>' | gcc -std=c99 -pedantic -Werror -fsyntax-only -Iopt/include -xc -\n"
            "LD_LIBRARY_PATH=$(pkg-config --variable=libdir gloam) ./a.out",
            source)),
        is_right);
}

TEST_F(Package, TheRendererExampleDrawsItsInterfaceOverTheLook) {
    install();
    build_example("renderer");
    EXPECT_EQ(
        output_of(
            "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "
            "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT renderer/renderer a.ppm"),
        "");
    output_of("ffmpeg -v error -i a.ppm a.png");
    const Image frame = read_picture(folder / "a.png").pixels;
    EXPECT_EQ(frame.at(16, 16), glm::vec4(1));
    EXPECT_THAT(glm::vec3(frame.at(30, 25)), is_near({0.8f, 0, 0}));
    // The boxes have one colour, so only fog can make the far one darker.
    EXPECT_GT(frame.at(180, 240).r, frame.at(460, 240).r + 0.15f);
}

TEST_F(Package, AProjectThatAddsGloamNeedsOnlyTheLibrarysPackages) {
    folder.write("main.c", "int main() {}");
    folder.write("CMakeLists.txt", fmt::format(R"(cmake_minimum_required(VERSION 4.4)
        project(game LANGUAGES C)
        include(FetchContent)
        FetchContent_Declare(gloam SOURCE_DIR "{}")
        FetchContent_MakeAvailable(gloam)
        add_executable(game main.c)
        target_link_libraries(game PRIVATE gloam::c))",
                                               source));
    EXPECT_THAT(output_of("cmake -B made -G Ninja >&2; cat made/build.ninja"), HasSubstr("libgloam.so"));
    EXPECT_EQ(
        output_of(
            "sed -nE '/^[^/].*(avcodec|cli11|csv|embree|glfw|gtest|imgui|nlohmann|tinygltf)/Ip' made/CMakeCache.txt"),
        "");
}

TEST_F(Package, TheManPageAndCompletionKnowEveryCommand) {
    const std::string page = output_of("gloam manual man | groff -k -man -ww -Tutf8 -P-cbou -rLL=200n 2>&1");
    EXPECT_THAT(page, AllOf(HasSubstr("gloam lut export"), HasSubstr("ffmpeg"), Not(HasSubstr("warning:"))));
    const auto completed = [&](const std::string& words) {
        return output_of(
            fmt::format("source <(gloam manual bash); COMP_WORDS=({}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n"
                        "_gloam gloam \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo ${{COMPREPLY[@]}}",
                        words));
    };
    EXPECT_EQ(completed("gloam app"), "apply\n");
    EXPECT_EQ(completed("gloam lut e"), "export\n");
    EXPECT_EQ(completed("gloam apply in.png --sk"), "--skip-existing\n");
    EXPECT_EQ(completed("gloam apply --look pho"), "photo\n");
    EXPECT_EQ(completed("gloam apply --depth-encoding r"), "raw reversed\n");
}

}  // namespace
}  // namespace gloam::test
