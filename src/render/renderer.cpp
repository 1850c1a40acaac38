#include "render/renderer.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "gpu/names.hpp"
#include "render/mesh_recorder.hpp"
#include "render/plan_buffers.hpp"

namespace gloam {
using namespace render;

namespace {

constexpr Extent brdf_table_size{32, 32};
constexpr int group_side = 8;

gpu::Owned<VkSampler> make_shadow_sampler(const gpu::Device& device) {
    constexpr VkSamplerAddressMode edge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return device.make(device.CreateSampler, device.DestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = VK_FILTER_LINEAR,
                        .minFilter = VK_FILTER_LINEAR,
                        .addressModeU = edge,
                        .addressModeV = edge,
                        .addressModeW = edge,
                        .compareEnable = VK_TRUE,
                        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL});
}

}  // namespace

class Renderer::Parts {
public:
    Parts(OwnDevice& device, LocalServices& services)
        : owner(device),
          services_(services),
          raster_(device.device()),
          pipelines_(raster_, services),
          assets_(device, raster_),
          pool_(device.device(), 5),
          nearest_(gpu::make_sampler(device.device(), VK_FILTER_NEAREST)),
          comparing_(make_shadow_sampler(device.device())) {}

    void set_scene(const Scene& scene, std::shared_ptr<const BakedLight> baked) {
        if (scene.lights.size() > max_lights)
            fail("the scene has {} lights; the limit is {}", scene.lights.size(), max_lights);
        scene_ =
            std::make_unique<DeviceScene>(raster_.core, assets_, pipelines_, scene, std::move(baked), scene_.get());
        if (atlas_) atlas_->drawn.clear();
    }

    Recorded record(const gpu::Commands& commands, const View& view, const RenderTarget& target,
                    const PassObserver& after_pass) {
        if (!scene_) set_scene({}, {});
        try {
            const FramePlan plan(*scene_, view, target);
            record_passes(commands, plan, view, after_pass ? after_pass : [](std::string_view) {});
            return recorded(plan, view);
        } catch (...) {
            // The commands that would have prepared these never run.
            brdf_table_.reset();
            targets_.reset();
            atlas_.reset();
            fog_grid_.reset();
            throw;
        }
    }

    OwnDevice& owner;

private:
    /// A compute pass with its descriptors for one frame.
    struct BoundKernel {
        void run(const gpu::Commands& commands, const PassConstants& constants, Extent groups) const {
            commands.barrier(gpu::all_work, gpu::compute_work);
            kernel->dispatch(commands, set, &constants, groups);
        }

        const gpu::Kernel* kernel = nullptr;
        VkDescriptorSet set = VK_NULL_HANDLE;
    };

    void record_passes(const gpu::Commands& commands, const FramePlan& plan, const View& view,
                       const PassObserver& after_pass) {
        const gpu::Label whole(commands, "gloam scene");
        const bool needs_table = !brdf_table_;
        fit_images(commands, plan);
        buffers_.fill(commands, plan, atlas_->image.size());
        pool_.reset();
        const Targets& targets = *targets_;
        const auto layer = [&](Layer which) { return &*targets.layers[which]; };
        const std::vector<gpu::Texture>& gbuffer = targets.gbuffer;
        const bool has_areas = std::ranges::contains(scene_->scene.lights, LightKind::Area, &Light::kind);
        const bool has_fog = plan.frame.fog_distance > 0;
        const BoundKernel deferred =
            bind("lighting", deferred_glsl(targets.has_bake, has_areas, has_fog),
                 {&targets.depth_buffer, &gbuffer.front(), &gbuffer[1], &gbuffer[2], &gbuffer[3], &gbuffer.back()},
                 {&targets.lit, &targets.depth, layer(Layer::Normals), layer(Layer::Albedo), layer(Layer::Volumetric)});
        const BoundKernel average = bind("averaging", average_glsl(), {&targets.lit}, {&targets.picture});
        const BoundKernel froxels =
            has_fog ? bind("fog", froxels_glsl(), {&targets.depth_buffer}, {&*fog_grid_}) : BoundKernel{};
        if (needs_table)
            bind("BRDF table", brdf_table_glsl(), {}, {&*brdf_table_})
                .run(commands, {}, brdf_table_size.divided(group_side));

        MeshRecorder meshes(raster_, commands, pipelines_, *scene_, plan, frame_set(pipelines_.frame_layout()),
                            view.surface_functions);
        const auto pass = [&](const char* name, const std::function<void()>& record_it) {
            const gpu::Label label(commands, name);
            record_it();
            after_pass(name);
        };
        pass("shadows", [&] { meshes.draw_shadows(*atlas_); });
        for (int index = view.first_sample; index < view.first_sample + view.samples; ++index) {
            const PassConstants constants = plan.constants(index);
            pass("surfaces", [&] { meshes.draw_opaque(targets, constants); });
            if (has_fog) pass("fog", [&] { froxels.run(commands, constants, fog_grid_->size().divided(group_side)); });
            pass("lighting", [&] { deferred.run(commands, constants, targets.size.divided(group_side)); });
            pass("blending", [&] { meshes.draw_blended(targets, constants); });
            pass("averaging", [&] { average.run(commands, constants, targets.size.divided(group_side)); });
        }
        commands.barrier(gpu::compute_work, gpu::all_work);
    }

    void fit_images(const gpu::Commands& commands, const FramePlan& plan) {
        const bool has_bake = scene_->baked != nullptr;
        if (!targets_ || targets_->size != plan.frame.size || targets_->has_bake != has_bake)
            targets_.emplace(commands, pipelines_, plan.frame.size, has_bake);
        // The atlas only grows, since cascades come and go as the camera moves.
        const Extent old = atlas_ ? atlas_->image.size() : Extent{};
        const Extent wanted{std::max(old.width, plan.atlas.width), std::max(old.height, plan.atlas.height)};
        if (wanted != old) atlas_.emplace(commands, pipelines_, wanted);
        const glm::ivec3 cells = plan.frame.froxels + glm::ivec3(0, 0, 1);
        if (!fog_grid_ || glm::ivec3(fog_grid_->size().width, fog_grid_->size().height, fog_grid_->depth()) != cells)
            fog_grid_ = work_image(commands, "fog grid", {cells.x, cells.y}, picture_format, 0,
                                   {.shape = VK_IMAGE_VIEW_TYPE_3D, .slices = cells.z});
        if (!brdf_table_) brdf_table_ = work_image(commands, "BRDF table", brdf_table_size, picture_format);
    }

    VkDescriptorSet frame_set(VkDescriptorSetLayout layout) {
        VkDescriptorSet set = pool_.allocate(layout);
        const std::vector<VkDescriptorType> types = frame_bindings();
        buffers_.bind(set);
        std::size_t binding = PlanBuffers::count;
        for (const gpu::Texture* image :
             std::initializer_list<const gpu::Texture*>{&atlas_->image, scene_->specular_sky.get(),
                                                        scene_->background_sky.get(), &*brdf_table_, &*fog_grid_}) {
            gpu::write_descriptor(raster_.core, set, binding, types[binding], image->ref(),
                                  image == &atlas_->image ? *comparing_ : assets_.clamping_sampler());
            ++binding;
        }
        return set;
    }

    /// The shader's own bindings follow the frame's: first what it reads, then what it writes.
    BoundKernel bind(std::string_view name, const std::string& glsl, std::vector<const gpu::Texture*> read,
                     const std::vector<const gpu::Texture*>& written) {
        std::vector<VkDescriptorType> types = frame_bindings();
        std::size_t binding = types.size();
        types.insert(types.end(), read.size(), VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
        types.insert(types.end(), written.size(), VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
        const gpu::Kernel& kernel =
            kernels_.try_emplace(glsl, raster_.core, services_, glsl, types, sizeof(PassConstants)).first->second;
        gpu::set_name(raster_.core, kernel, name);
        VkDescriptorSet set = frame_set(*kernel.set_layout);
        read.insert(read.end(), written.begin(), written.end());
        for (const gpu::Texture* image : read) {
            gpu::write_descriptor(raster_.core, set, binding, types[binding], image->ref(), *nearest_);
            ++binding;
        }
        return {&kernel, set};
    }

    Recorded recorded(const FramePlan& plan, const View& view) const {
        Recorded result{
            .format = {.size = targets_->size,
                       .input = {PixelFormat::Rgba32f, {Transfer::Linear, Primaries::Rec709, plan.frame.picture_unit}},
                       .depth = DepthFormat{targets_->size}},
            .images = {.color = targets_->picture.ref(), .depth = targets_->depth.ref()},
            .state = {.camera = plan.camera, .time = view.time}};
        for (const Layer layer : all_layers) {
            result.format.layers[layer] = layer != Layer::Volumetric || plan.frame.fog_distance > 0;
            result.images.layers[layer] = targets_->layers[layer]->ref();
        }
        return result;
    }

    LocalServices& services_;
    RasterDevice raster_;
    MeshPipelines pipelines_;
    Assets assets_;
    SetPool pool_;
    gpu::Owned<VkSampler> nearest_;
    gpu::Owned<VkSampler> comparing_;
    std::map<std::string, gpu::Kernel> kernels_;  ///< by GLSL
    std::unique_ptr<DeviceScene> scene_;
    PlanBuffers buffers_{raster_};
    std::optional<Targets> targets_;
    std::optional<ShadowAtlas> atlas_;
    std::optional<gpu::Texture> fog_grid_;
    std::optional<gpu::Texture> brdf_table_;
};

Renderer::Renderer(OwnDevice& device, LocalServices& services) : parts_(std::make_unique<Parts>(device, services)) {}

Renderer::~Renderer() = default;

void Renderer::set_scene(const Scene& scene, std::shared_ptr<const BakedLight> baked) {
    parts_->set_scene(scene, std::move(baked));
}

Renderer::Recorded Renderer::record(const gpu::Commands& commands, const View& view, const RenderTarget& target,
                                    const PassObserver& after_pass) {
    return parts_->record(commands, view, target, after_pass);
}

Frame Renderer::render(const View& view, const RenderTarget& target, bool with_layers) {
    // Each submission is kept short, since drivers end one that runs for seconds.
    constexpr int samples_at_once = 4;
    Recorded recorded;
    View part = view;
    const int end = view.first_sample + std::max(view.samples, 1);
    for (; part.first_sample < end; part.first_sample += part.samples) {
        part.samples = std::min(samples_at_once, end - part.first_sample);
        parts_->owner.run([&](const gpu::Commands& commands) { recorded = record(commands, part, target); });
    }

    const auto download = [&](gpu::ImageRef from, PixelFormat format) {
        Image image(target.size, format);
        const gpu::Buffer buffer(parts_->owner.device(), image.bytes().size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                 gpu::MemoryUse::Readback);
        parts_->owner.run([&](const gpu::Commands& commands) { commands.download(from, target.size, buffer); });
        std::ranges::copy(buffer.mapped(), image.bytes().begin());
        return image;
    };
    Frame frame{.picture = {download(recorded.images.color, PixelFormat::Rgba32f), recorded.format.input.encoding},
                .depth = download(recorded.images.depth, PixelFormat::R32f),
                .state = recorded.state};
    for (const Layer layer : all_layers) {
        if (with_layers && recorded.format.layers[layer])
            frame.layers[layer] = download(recorded.images.layers[layer], PixelFormat::Rgba32f);
    }
    return frame;
}

}  // namespace gloam
