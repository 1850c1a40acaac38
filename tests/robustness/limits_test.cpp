// docs/limits.md: each limit is refused by name, and before the work or the memory that it guards.

#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "fuzz/parsers.hpp"
#include "io/image_file.hpp"
#include "support/gltf_text.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;

std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
    return text;
}

class Limits : public ShellTest {
protected:
    /// The time is the processor's, which a busy machine does not lengthen.
    void expect_refused(const std::string& arguments, const std::string& cause) const {
        EXPECT_THAT(errors_of("/usr/bin/time -qo used -f '%U %M' gloam " + arguments), testing::HasSubstr(cause));
        double seconds = 1;
        int kilobytes = 0;
        std::istringstream(read_file(folder / "used")) >> seconds >> kilobytes;
        EXPECT_LT(seconds, 1) << cause;
        EXPECT_LT(kilobytes, 200'000) << cause;
    }

    void expect_refused(const std::string& command, const std::string& name, const std::string& text,
                        const std::string& cause) const {
        folder.write(name, text);
        expect_refused(command + ' ' + name, cause);
    }

    /// The file has no blocks on the disk.
    void expect_too_long(const std::string& command, const std::string& name, std::uintmax_t bytes,
                         const std::string& cause) const {
        fs::resize_file(folder.write(name, ""), bytes + 1);
        expect_refused(command + ' ' + name, cause);
    }

    /// An image of 257 by 257 pixels whose header claims another size.
    std::string claiming(const std::string& name, int side) const {
        const Storage storage = storage_for(name, PixelFormat::Rgba8);
        write_picture(folder / name, {Image({257, 257}, storage.format), storage.encoding});
        std::string file = read_file(folder / name);
        const auto replace = [&](const std::string& from, const std::string& to) {
            for (std::size_t at = 0; (at = file.find(from, at)) != std::string::npos; at += to.size())
                file.replace(at, from.size(), to);
        };
        const auto big = [](int number) {
            return std::string{static_cast<char>(number >> 8), static_cast<char>(number)};
        };
        const auto little = [](int number) {
            return std::string{static_cast<char>(number), static_cast<char>(number >> 8)};
        };
        const std::string zero = big(0);
        const std::string one_short = little(3) + little(1) + zero;
        if (name == "image.png") file.replace(16, 8, zero + big(side) + zero + big(side));
        if (name == "image.jpg") replace(big(257) + big(257) + '\3', big(side) + big(side) + '\3');
        if (name == "image.tif") replace(one_short + little(257), one_short + little(side));
        if (name == "image.hdr") replace("-Y 257 +X 257", fmt::format("-Y {0} +X {0}", side));
        const std::string window = "box2i" + std::string(1, 0) + little(16) + std::string(10, 0);
        const auto corner = [&](int last) { return window + little(last) + zero + little(last); };
        if (name == "image.exr") replace(corner(256), corner(side - 1));
        if (name == "image.exr") file.append(side, 0);  // room for its table of offsets
        std::ranges::find(fuzz::parsers(), name, &fuzz::Parser::name)->mend(file);
        return file;
    }
};

TEST_F(Limits, Images) {
    for (const std::string name : {"image.png", "image.jpg", "image.tif", "image.hdr", "image.exr"}) {
        expect_refused("inspect --at 0,0", name, claiming(name, 16385), "from 1 to 16384 pixels");
        expect_refused("inspect --at 0,0", name, claiming(name, 16384),
                       name.ends_with("jpg") || name.ends_with("hdr") ? "truncated" : "damaged");
    }
    expect_refused("explain photo --size 16385x1", "from 1 to 16384 pixels");
}

TEST_F(Limits, Luts) {
    const std::string convert = "lut convert -o out.cube";
    expect_refused(convert, "a.cube", "LUT_3D_SIZE 257\n", "from 2 to 256");
    expect_refused(convert, "a.cube", "LUT_1D_SIZE 65537\n", "from 2 to 65536");
    expect_refused(convert, "a.cube", "LUT_3D_SIZE 256\n0 0 0\n", "ends after 1 of its 16777216 rows");
    expect_refused(convert, "a.spi3d", "SPILUT 1.0\n3 3\n130 130 130\n", "129");
    expect_refused(convert, "a.itx", "LUT_3D_SIZE 1000\n0 0 0\n", "a.itx: ");
    expect_too_long(convert, "b.cube", 1 << 30, "1 GiB at most");
    output_of("printf 'LUT_1D_SIZE 2\n0 0 0\n1 1 1' > c.cube; gloam lut convert c.cube --size 2 -o c.dds");
    expect_refused(convert, "c.dds", read_file(folder / "c.dds").replace(13, 1, "\1"), "256");
}

TEST_F(Limits, LooksAndPresets) {
    const std::string tint = "[[effect]]\ntype = 'tint'\n";
    const auto expect_look = [&](const std::string& text, const std::string& cause) {
        expect_refused("explain", "a.toml", "format = 1\n" + text, cause);
    };
    expect_look(repeated(257, tint), "at most 256 effects");
    expect_look(tint + "region = [" + repeated(100'000, "[0.1, 0.2], ") + "]", "3 to 64 points");
    expect_look("[[effect]]\ntype = 'palette'\ncolors = [" + repeated(65, "[0, 0, 0], ") + "]", "64");
    expect_look(repeated(300'000, "'=,'.") + "a = 1", "a.toml:2: a dotted key has at most 16 parts");
    expect_look("a = " + std::string(100'000, '['), "nested value depth of 256");
    expect_look("[[effect]]\ntype = '" + std::string(2'000'000, 'x') + "'", "there is no effect 'xxx");
    expect_too_long("explain", "b.toml", 2 << 20, "2 MiB at most");
    expect_too_long("import", "b.ini", 2 << 20, "2 MiB at most");
    expect_refused("import", "a.ini", "Techniques=" + repeated(100'000, "T{},"), "at most 1000 techniques");
}

TEST_F(Limits, UsersEffects) {
    const std::string header = "/* gloam\nstage = 'color'\n";
    expect_refused("effects", "a.glsl", header + "*/" + std::string(1 << 18, ' '), "at most 262144 bytes");
    expect_refused("effects", "a.glsl", header + repeated(65, "params.p{}.default = 0\n") + "*/", "at most 64 params");
    expect_refused("effects", "a.glsl", header + "*/\n#include <a.glsl>\n", "a.glsl:4: an effect cannot have #include");
}

TEST_F(Limits, Scenes) {
    const std::string render = "render --lighting none -o out.png";
    const auto expect_model = [&](const std::string& primitive, const std::string& cause) {
        std::string text =
            "{'asset':{'version':'2.0'},'accessors':[{'componentType':5126,'type':'VEC3','count':3000000},"
            "{'componentType':5125,'type':'SCALAR','count':3,'bufferView':0}],'bufferViews':[{'buffer':0,'byteLength':"
            "12}],"
            "'buffers':[{'byteLength':12,'uri':'data:application/octet-stream;base64,AAAAAAAAAAAAAAAA'}],"
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0}" +
            primitive + "}]}],'nodes':[" + repeated(50, "{{'mesh':0}},") + "{'mesh':0}]}";
        std::ranges::replace(text, '\'', '"');
        expect_refused(render, "a.gltf", text, cause);
    };
    expect_model("", "limit of 50000000 triangles");
    expect_model(",'indices':1", "limit of 150000000 vertices");
    expect_refused(render, "a.gltf", R"({"extras":)" + std::string(100'000, '['), "nested more than 200 deep");
    expect_too_long(render, "a.glb", (1ULL << 32) - 1, "at most 4 GiB");
    expect_refused(render, "a.toml", "format = 1\n" + repeated(10'001, "[[probe]]\n"), "at most 10000 items");
    expect_refused(render, "a.toml", "format = 1\n" + repeated(1025, "[[point_light]]\n"), "the limit is 1024");
    expect_too_long("lighting build", "a.csv", 16 << 20, "at most 16 MiB");
}

TEST_F(Limits, Bakes) {
    const std::string bake = "bake -o baked";
    const std::string card = "format = 1\n[[model]]\nfile = 'card.gltf'\n";
    write_card(folder, "{}");
    expect_refused(bake, "a.toml", card + "lightmap_resolution = 8192", "lightmaps would have 67 million texels");
    write_gltf(folder, "heap", {{"VEC3", std::vector<float>(3 * 3 * 10'001)}},
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0}]");
    expect_refused(bake, "a.toml", "format = 1\n" + repeated(2000, "[[model]]\nfile = 'heap.gltf'\n"),
                   "a bake takes 20000000");
}

}  // namespace
}  // namespace gloam::test
