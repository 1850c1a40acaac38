// When the disk, the device or the process fails, old files stay whole.

#include <csignal>
#include <random>

#include "base/error.hpp"
#include "base/file.hpp"
#include "io/image_file.hpp"
#include "layer/shim/state.hpp"
#include "support/gltf_text.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
using testing::HasSubstr;

class Faults : public ShellTest {
protected:
    Faults() {
        std::mt19937 random(1);
        Picture noise{Image({128, 64}, PixelFormat::Rgba8), Encoding::sdr()};
        for (std::byte& code : noise.pixels.bytes()) code = static_cast<std::byte>(random());
        for (const char* name : {"in.1.png", "in.2.png", "in.3.png"}) write_picture(folder / name, noise);
        write_picture(folder / "sky.exr", {converted(noise.pixels, PixelFormat::Rgba16f), Encoding::scene_linear()});
        write_look("look", "{type = 'tint'}");
    }

    /// Runs a command that must fail, and leave `output` as it was and no draft beside it.
    std::string errors_sparing(const std::string& output, const std::string& command) const {
        folder.write(output, "old");
        std::string errors = errors_of(command + " -o " + output);
        EXPECT_EQ(read_file(folder / output), "old") << command;
        EXPECT_EQ(output_of("find . -name '*.part'"), "") << command;
        return errors;
    }

    /// The start of a command on a device that fails such calls, after the first `spared`.
    std::string on_failing_device(shim::Call call, int spared) const {
        const shim::State state{.failing = call, .spared = spared};
        write_file(folder / "shim", std::as_bytes(std::span(&state, 1)));
        return fmt::format("VK_LAYER_PATH='{}/tests/layer/shim' VK_INSTANCE_LAYERS=VK_LAYER_GLOAM_test_shim {}=shim ",
                           fs::path(GLOAM_PROGRAM).parent_path().string(), shim::state_variable);
    }

    const std::string still = "gloam apply in.1.png --look look.toml";
    const std::string video = "gloam apply in.%d.png --look look.toml --ffmpeg-args '-c:v ffv1'";
    /// No file may pass 16 KiB. That kills the writer, unless it ignores the signal; then its write fails.
    const std::string size_limit = "export MESA_SHADER_CACHE_DISABLE=true; ulimit -c 0 -f 16; ";
    const std::string full_disk = size_limit + "trap '' XFSZ; ";
};

TEST_F(Faults, AFullDisk) {
    for (const std::string output : {"out.png", "out.exr"})
        EXPECT_THAT(errors_sparing(output, full_disk + still), HasSubstr(output + ": cannot write"));
    EXPECT_THAT(errors_sparing("out.mkv", full_disk + video), HasSubstr("out.mkv"));
    EXPECT_THAT(errors_of("gloam looks film > /dev/full"), HasSubstr("No space left on device"));

    const std::string sums = output_of("gloam lighting make sky.exr -o sky > /dev/null; md5sum sky/*");
    EXPECT_THAT(errors_of(full_disk + "gloam lighting make sky.exr --ev 3 -o sky"), HasSubstr("cannot write"));
    EXPECT_EQ(output_of("md5sum sky/*; find . -name '*.part'"), sums);
}

TEST_F(Faults, AKillInMidWrite) {
    output_of(still + " -o right.png");
    folder.write("out.png", "old");
    EXPECT_EQ(shell(folder.path(), size_limit + still + " -o out.png; exit").status, 128 + SIGXFSZ);
    EXPECT_EQ(output_of("find . -maxdepth 1 -name '*.part' -size 16k | wc -l"), "1\n");
    EXPECT_EQ(read_file(folder / "out.png"), "old");
    EXPECT_EQ(output_of("chmod 600 out.png; " + still + " -o out.png; cmp out.png right.png; stat -c %a out.png"),
              "600\n");
}

TEST_F(Faults, ACorruptOrUnwritableCache) {
    output_of(fmt::format(R"({0} -o right.png
        for entry in .cache/gloam/*; do printf damage | dd of=$entry bs=1 seek=60 conv=notrunc; done
        {0} -o out.png; cmp out.png right.png
        for entry in .cache/gloam/*; do rm $entry; mkdir $entry; done
        chmod a-w .cache/gloam; {0} -o out.png; chmod u+w .cache/gloam; cmp out.png right.png)",
                          still));
}

TEST_F(Faults, TwoProcessesAtOnce) {
    output_of(fmt::format(R"({0} -o out.png & {0} -o out.png; wait $!
        {0} -o right.png; cmp out.png right.png
        gloam lighting make sky.exr -o sky & gloam lighting make sky.exr -o sky; wait $!)",
                          still));
    EXPECT_EQ(output_of("find . -name '*.part'"), "");
}

TEST_F(Faults, ALostDevice) {
    const std::string message = "gloam: the graphics device was lost while running the look\n";
    EXPECT_EQ(errors_sparing("out.png", on_failing_device(shim::Call::LosingSubmit, 0) + still), message);
    EXPECT_EQ(errors_sparing("out.mkv", on_failing_device(shim::Call::LosingSubmit, 1) + video), message);
}

TEST_F(Faults, ExhaustedDeviceMemory) {
    write_card(folder, "{}");
    const std::string render = "gloam render card.gltf --lighting none --size 8x8";
    for (const auto& [command, spared] : {std::pair(still, 0), std::pair(still, 2), std::pair(render, 4)}) {
        EXPECT_THAT(errors_sparing("out.png", on_failing_device(shim::Call::Allocation, spared) + command),
                    HasSubstr("the graphics device ran out of memory"));
    }
    EXPECT_THAT(errors_sparing("out.png", on_failing_device(shim::Call::Pipeline, 0) + still),
                HasSubstr("ran out of memory"));
}

TEST_F(Faults, NoCommandReplacesItsOwnInput) {
    write_look("textured", "{type = 'blend', texture = 'in.2.png'}");
    write_card(folder, "{}", ",'images':[{'uri':'in.3.png'}]");
    folder.write("a.ini", "Techniques=AcerolaFXStart,AFX_Gamma,AcerolaFXEnd");
    folder.write("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    write_look("graded", "{type = 'lut', file = 'a.cube'}");
    output_of("ln -s in.1.png link.png; cp in.1.png 01_tint.png; cp in.1.png b.2.png");
    const std::string sums = output_of("md5sum *.*");
    for (const std::string arguments :
         {"apply in.1.png --look look.toml -o link.png", "apply in.1.png --depth sky.exr --look look.toml -o ./sky.exr",
          "apply in.1.png --look textured.toml -o in.2.png --overwrite-input",
          "apply b.%d.png --look textured.toml -o in.%d.png", "apply 01_tint.png --look look.toml -o out.png --dump .",
          "apply . --look look.toml -o .", "scopes in.1.png -o in.1.png",
          "scopes in.1.png --look textured.toml -o in.2.png", "import a.ini -o a.ini", "lut convert a.cube -o a.cube",
          "lut export graded.toml -o a.cube", "render card.gltf --lighting none --size 8x8 -o in.3.png",
          "render card.gltf --lighting sky.exr --size 8x8 -o sky.exr",
          "render card.gltf --lighting none --size 8x8 --look textured.toml -o in.2.png"}) {
        EXPECT_THAT(errors_of("gloam " + arguments), HasSubstr("the output would replace this input")) << arguments;
    }
    EXPECT_EQ(output_of("md5sum *.*"), sums);
}

}  // namespace
}  // namespace gloam::test
