#include "preview/viewer.hpp"

#include "color/exposure.hpp"
#include "grading/look_parts.hpp"
#include "look/look_text.hpp"
#include "preview/live_bake.hpp"
#include "preview/previewer.hpp"
#include "render/shot.hpp"
#include "scene/level.hpp"

namespace gloam::studio {
namespace {

std::string text_of_scene(Drafts& drafts) {
    std::string text;
    for (const Draft* draft : drafts.all()) {
        // Merely looking at a model's materials changes nothing.
        if (!draft->is_look() && (draft == &*drafts.level || !draft->document().items.empty()))
            text += draft->origin.string() + to_toml(draft->document(), draft->schema);
    }
    return text;
}

}  // namespace

Viewer::Viewer(OwnDevice& device, LocalServices& services, Mailbox& mailbox)
    : mailbox_(mailbox),
      bake_(std::make_unique<LiveBake>(mailbox)),
      scene_loader_(std::make_unique<SceneLoader>()),
      previewer_(std::make_unique<Previewer>(device, services)),
      loader_(mailbox),
      drawer_(mailbox) {}

Viewer::~Viewer() = default;

void Viewer::begin(std::shared_ptr<const Frame> image) {
    ++subject_;
    image_ = std::move(image);
    scene_.reset();
    scene_text_.reset();
    preview_.reset();
    scene_problem_.clear();
    draw_problem_.clear();
    moved.reset();
    camera_number = 0;
    settings = {.size = settings.size, .signal = settings.signal};
    drawer_.replace({});
    if (image_) reference.reset();
}

const std::string& Viewer::problem() const {
    return !scene_problem_.empty()             ? scene_problem_
           : preview_ && draw_problem_.empty() ? preview_->problem
                                               : draw_problem_;
}

SceneCamera Viewer::camera() const {
    if (!scene_) return {.vertical_fov = Camera().vertical_fov};
    if (moved) return moved->camera;
    if (camera_number < scene_->cameras.size()) return scene_->cameras[camera_number];
    return framing_camera(*scene_, RenderTarget{settings.size}.shape());
}

Viewpoint& Viewer::viewpoint() {
    if (!moved) moved = Viewpoint(camera(), scene_ ? scene_->bounds() : Box{});
    return *moved;
}

float Viewer::reference_white() const {
    if (settings.reference_ev100) return white_at_ev100(*settings.reference_ev100);
    const Encoding& encoding = reference->picture.encoding;
    return encoding.transfer == Transfer::Srgb && preview_ ? white_at_ev100(preview_->ev100) : encoding.white_luminance;
}

Shot Viewer::shot(const Draft& look) const {
    Look shown = settings.grade ? first_effects(look.look(), settings.effect_count) : Look{};
    if (settings.signal) shown = ungraded(std::move(shown));
    if (!settings.luts) shown = without_luts(std::move(shown));
    // A lighting's LUT may be the only tone mapper.
    if (!settings.luts && look.is_automatic && scene_ && settings.grade && !settings.signal) shown = display_look({});
    return {.image = image_,
            .scene = scene_,
            .bake = bake_->light(),
            .view = {.camera = camera(),
                     .time = settings.time,
                     .shading = settings.lighting || settings.shading == Shading::ColorWarning ? settings.shading
                                                                                               : Shading::Unlit,
                     .surface_functions = settings.shader,
                     .plain_materials = !settings.materials},
            .is_framed = scene_ && !moved && camera_number >= scene_->cameras.size(),
            .has_balls = settings.balls,
            .look = std::move(shown),
            .has_own_look = !look.is_automatic,
            .signal = settings.signal};
}

void Viewer::follow(Project& project) {
    Drafts& drafts = project.drafts;
    const bool is_edited = std::exchange(project_version_, project.version()) != project.version();
    if (drafts.level && (is_edited || !scene_text_)) {
        const std::string text = text_of_scene(drafts);
        if (std::exchange(scene_text_, text) != text) load_scene(drafts);
    }
    bake_->follow(bakes ? scene_ : nullptr, drafts.level ? bake_folder_of(drafts.level->origin) : "");
    if (!image_ && !scene_) return;

    const Look& look = drafts.look.look();
    const bool is_finished_image = image_ && image_->picture.encoding.transfer == Transfer::Srgb;
    const std::shared_ptr<const void> subject = image_ ? std::shared_ptr<const void>(image_) : scene_;
    if (is_edited || std::get<5>(drawn_)[0] != subject) {
        if (drafts.look.is_automatic)
            drafts.look.look() = is_finished_image ? Look{} : display_look(scene_ ? *scene_ : Scene{});
        look_text_ = to_toml(look) + drafts.look.origin.string();
        // Files that the look has not named for a while were not watched.
        if (std::exchange(look_files_, drafts.look.named_files()) != drafts.look.named_files()) ++files_version_;
    }
    const SceneCamera seen = camera();
    const Inputs inputs{settings,          look_text_,
                        files_version_,    seen.world_from_camera,
                        seen.vertical_fov, {subject, bake_->light(), reference}};
    if (std::exchange(drawn_, inputs) != inputs) draw(drafts.look);
}

void Viewer::load_scene(Drafts& drafts) {
    const Level level{drafts.level->document(), drafts.level->origin};
    loader_.replace([this, level, materials = drafts.materials, subject = subject_](const std::stop_token&) {
        for (const std::filesystem::path& model : std::exchange(overridden_, {}))
            scene_loader_->preview_materials(model, {});
        for (const auto& [model, edits] : materials)
            scene_loader_->preview_materials(overridden_.emplace_back(model), edits.document());
        std::shared_ptr<const Scene> scene;
        std::string problem;
        try {
            scene = std::make_shared<const Scene>(scene_loader_->load(level));
        } catch (const std::exception& error) {
            problem = error.what();
        }
        mailbox_.post([this, subject, scene, problem] {
            if (subject != subject_) return;
            if (scene) scene_ = scene;
            scene_problem_ = problem;
        });
    });
}

void Viewer::draw(const Draft& look) {
    const PreviewRequest request{shot(look),
                                 settings.size,
                                 files_version_,
                                 settings.wipe,
                                 settings.probe,
                                 reference,
                                 reference ? reference_white() : 0};
    drawer_.replace([this, request, subject = subject_](const std::stop_token& stop) {
        const auto show = [&](const std::shared_ptr<const Preview>& preview, const std::string& problem) {
            mailbox_.post([this, subject, preview, problem] {
                if (subject != subject_) return;
                if (preview) preview_ = preview;
                draw_problem_ = problem;
            });
        };
        try {
            previewer_->draw(request, stop,
                             [&](Preview preview) { show(std::make_shared<const Preview>(std::move(preview)), ""); });
        } catch (const std::exception& error) {
            show(nullptr, error.what());
        }
    });
}

}  // namespace gloam::studio
