#include "sample/demo.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/temporary_folder.hpp"
#include "render/renderer.hpp"
#include "sample/gltf_writer.hpp"
#include "sample/workshop.hpp"
#include "scene/level.hpp"

namespace gloam {

std::span<const EmbeddedFile> demo_levels();

namespace sample {

std::filesystem::path write_demo(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) fail("{}: cannot make this folder: {}", folder.string(), error.message());
    Workshop shop;
    const auto write_model = [&](const char* name, void (*build)(Workshop&)) {
        build(shop);
        const Model model = shop.finish();
        if (!std::filesystem::exists(folder / name)) write_glb(folder / name, model);
    };
    const auto write_level = [&](const char* name, const std::string& more) {
        if (!std::filesystem::exists(folder / name))
            write_file(folder / name, std::string(find_embedded(demo_levels(), name).text) + more);
    };
    write_model("courtyard.glb", build_courtyard);
    write_level("courtyard.toml", shop.lamps());
    write_model("facility.glb", build_facility);
    write_model("visor.glb", build_visor);
    write_level("facility.toml", "");
    return folder / "courtyard.toml";
}

Frame render_demo(OwnDevice& device, LocalServices& services, Extent size, int samples) {
    const TemporaryFolder folder;
    const Scene scene = SceneLoader().load(read_level(write_demo(folder.path())));
    Renderer renderer(device, services);
    renderer.set_scene(scene);
    Frame frame = renderer.render(
        {.camera = scene.cameras.front(), .ev100 = scene.ev100.value(), .exposed = true, .samples = samples}, {size});
    frame.picture = {converted(frame.picture.pixels, PixelFormat::Rgba16f), Encoding::scene_linear()};
    return frame;
}

}  // namespace sample
}  // namespace gloam
