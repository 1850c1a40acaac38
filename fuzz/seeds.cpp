#include "seeds.hpp"

#include <array>

#include "base/file.hpp"
#include "io/dds.hpp"
#include "io/image_file.hpp"
#include "io/lut_file.hpp"

namespace gloam::fuzz {

using SeedPath = const std::filesystem::path&;

Seeds look_seeds(SeedPath /*path*/) {
    return {R"(format = 1
description = "Café \"noir\""
resolution = [860, 520]

[[effect]]  # first
type = "tint"
name = 'cold'
color = [0.2, 0.4, 1]
region = [[0.1, 0.1], [0.5, 0.1],
          [0.3, 0.6]]
depth_range = [1, inf]

[[effect]]
type = "tonemap"
curve = "agx"
enabled = false

[[key]]
press = "Ctrl+F5"
step = "cold.opacity"
by = -0.1
)",
            "format = 1\r\neffect = [{type = \"bloom\", levels = 3}, {type = '''gamma''', opacity = 5e-1}]"};
}

Seeds effect_seeds(SeedPath /*path*/) {
    return {R"(/* gloam
stage = "window"
radius = 2
depth = true
params.glow = { default = [0.1, 1, 0.6], help = "Light." }
params.speed = { default = 4, range = [0, 50], limit = [0, 1e4], unit = "m/s" }
params.shape = { choices = ["round", "square"] }
*/
#define TWICE(x) (2.0 * x)
struct Pair { float a, b; };
const float k = 1.0, weights[2] = float[](0.5, 0.5);
#if 1
float half_of(in float x);
#endif
float half_of(in float x) { return x / 2.0; }  // a comment
vec3 shape_round(vec3 x) { return x; }
vec3 shape_square(vec3 x) { return x * x; }
vec3 effect(vec3 color, float depth, Pixel pixel) {
    color += options.shape(color_at(ivec2(1, 0))) * params.speed;
    return TWICE(color) + params.glow * half_of(depth) * k;
}
)"};
}

Seeds preset_seeds(SeedPath /*path*/) {
    return {R"(PreprocessorDefinitions=AFX_BLEND_COUNT=1,AFX_TEXTURE_PATH="a,,b.png"
Techniques=AcerolaFXStart,AFX_Fog@AcerolaFX_Fog.fx,AFX_Blend2,AFX_Bloom,AFX_Dither,AFX_PaletteSwap,AFX_BokehBlur,AcerolaFXEnd
TechniqueSorting=AcerolaFXStart,AFX_Bloom,AFX_Fog,AFX_Blend2,AFX_Dither,AFX_PaletteSwap,AFX_BokehBlur,AcerolaFXEnd

[AcerolaFX_Fog.fx]
_FogColor=0.500000,1,0.25
_FogMode=1
_Density=0,002000

[AcerolaFX_Blend.fx]
_BlendMode2=3
_Strength2="0.5"

[AcerolaFX_Bloom.fx]
_NumDownscales=4
_Threshold=0.8 ; a comment

[AcerolaFX_Dither.fx]
_BayerLevel=2
_RedColorCount=4

[AcerolaFX_PaletteSwap.fx]
_ColorCount=3

[AcerolaFX_BokehBlur.fx]
_KernelShape=2
_KernelSize=6
)"};
}

Seeds level_seeds(SeedPath /*path*/) {
    return {R"(format = 1
ev100 = 4.5
fog.density = 0.1
[sun]
direction = [0, 1, 0.5]
[[model]]
file = 'props\box.glb'
scale = 2
[[spot_light]]
target = [0, 0, -1]
lumens = 800
)"};
}

Seeds model_seeds(SeedPath /*path*/) {
    // The buffer holds a triangle's three corners, and then its indices.
    return {R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,2]}],
"nodes":[{"children":[1],"rotation":[0,0,0,1],"scale":[1,2,1]},{"mesh":0,"skin":0,"weights":[0.5]},
{"mesh":0,"camera":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1],"extensions":{"KHR_lights_punctual":{"light":0}}}],
"skins":[{"joints":[0,2]}],"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.1}}],
"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","spot":{},"color":[1,1,1]}]}},
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":3,"JOINTS_0":4,"WEIGHTS_0":4},"indices":1,
"material":0,"mode":4,"targets":[{"POSITION":2}]}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]},"alphaMode":"MASK","emissiveFactor":[1,1,0],
"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}},
"normalTexture":{"index":0,"texCoord":0,"extensions":{"KHR_texture_transform":{"scale":[2,2],"texCoord":1}}}}],
"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071}],"images":[{"uri":
"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC"}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
{"bufferView":1,"componentType":5123,"type":"SCALAR","count":3},
{"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},
"values":{"bufferView":0,"byteOffset":12}}},{"bufferView":0,"componentType":5126,"type":"VEC2","count":3},
{"bufferView":0,"componentType":5121,"normalized":true,"type":"VEC4","count":3}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},{"buffer":0,"byteOffset":36,"byteLength":6}],
"buffers":[{"byteLength":42,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAABAAIA"}]})"};
}

Seeds sheet_seeds(SeedPath /*path*/) {
    return {"name,source,ev100,Sun lux,at\r\nday,sky.hdr,12.5,\"50,000.5\",\r\n,level.toml,,,\"0,1.5,-2\"\r\n",
            "\xef\xbb\xbfOur skies;;\n\nname;file;ev\nnuit é;skies\\night.exr;\u22123,5\n"};
}

Seeds cube_seeds(SeedPath /*path*/) {
    const std::string rows = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n+1 1e0 1.0 # white\n";
    return {"TITLE \"a\"\r\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 2 1\n" + rows,
            "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_1D_INPUT_RANGE -1 4\nLUT_OUT_VIDEO_RANGE\n0 0 0\n1 1 1\n" + rows};
}

Seeds lut_seeds(SeedPath path) {
    write_lut(path, {.cube = identity_cube(2)}, {});
    return {read_file(path)};
}

Seeds cube_map_seeds(SeedPath path) {
    write_dds_cube(path, std::array{Image({2, 12}, PixelFormat::Rgba16f), Image({1, 6}, PixelFormat::Rgba16f)});
    return {read_file(path)};
}

Seeds image_seeds(SeedPath path) {
    Seeds seeds;
    for (const PixelFormat source : {PixelFormat::Rgba8, PixelFormat::Rgba16, PixelFormat::Rgba32f}) {
        const Storage storage = storage_for(path, source);
        Picture picture{Image({9, 4}, storage.format), storage.encoding, source != PixelFormat::Rgba8};
        for (int i = 0; i < 36; ++i) picture.pixels.set(i % 9, i / 9, glm::vec4(i % 9, i / 9, 3, 8) / 9.0f);
        write_picture(path, picture);
        seeds.push_back(read_file(path));
    }
    return seeds;
}

}  // namespace gloam::fuzz
