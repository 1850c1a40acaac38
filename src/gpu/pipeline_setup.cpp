// The part of Pipeline that runs once: compiling, allocating and wiring.

#include <algorithm>
#include <set>
#include <thread>

#include "base/parallel.hpp"
#include "gpu/names.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/shared_services.hpp"

namespace gloam::gpu {
namespace {

/// A descriptor cannot be empty, even for a pass without uniforms.
VkDeviceSize block_bytes(const std::vector<glm::vec4>& uniforms) {
    return std::max<std::size_t>(uniforms.size(), 1) * sizeof(glm::vec4);
}

Constants constants_for(const Pass& pass, const std::map<ImageId, Constants>& lut_constants) {
    Constants constants;
    for (std::uint32_t number = first_resource_binding; const Binding& binding : pass.bindings) {
        if (!binding.is_buffer() && lut_constants.contains(binding.image)) {
            for (const auto& [index, bits] : lut_constants.at(binding.image))
                constants[constants_per_lut_table * number + index] = bits;
        }
        ++number;
    }
    return constants;
}

}  // namespace

Pipeline::Pipeline(const Device& device, Services& services, Plan plan, const PipelineOptions& options)
    : device_(device), plan_(std::move(plan)), options_(options), timing_of_slot_(options.frames_in_flight) {
    compile_passes(services, load_luts(services));
    create_allocations();
    create_resources(services);
    create_descriptors();
    place_barriers();
    name_objects();
}

void Pipeline::compile_passes(Services& services, const std::map<ImageId, Constants>& lut_constants) {
    struct Job {
        const Pass& pass;
        Constants constants;
        std::optional<Kernel>& kernel;
    };
    std::vector<Job> jobs;
    std::vector<const std::optional<Kernel>*> kernel_of_pass;
    for (const Pass& pass : plan_.passes) {
        const Constants constants = constants_for(pass, lut_constants);
        const auto [entry, is_new] = kernels_.try_emplace(kernel_key(pass.glsl, constants));
        if (is_new) jobs.push_back({pass, constants, entry->second});
        kernel_of_pass.push_back(&entry->second);
    }
    // The driver's compiler takes most of the time. Half the cores are left to the game.
    SharedServices shared(services);
    parallel_for(
        jobs.size(), [&](std::size_t i) { jobs[i].kernel.emplace(device_, shared, jobs[i].pass, jobs[i].constants); },
        std::max(std::thread::hardware_concurrency() / 2, 2U));

    const VkDeviceSize alignment = device_.properties.limits.minUniformBufferOffsetAlignment;
    VkDeviceSize end = 0;
    for (const Pass& pass : plan_.passes) {
        passes_.push_back({&kernel_of_pass[passes_.size()]->value(), end, plan_.uniform_block(pass)});
        end = (end + block_bytes(passes_.back().uniforms) + alignment - 1) / alignment * alignment;
    }
    uniforms_.emplace(device_, end, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                      MemoryUse::Device);
}

void Pipeline::create_allocations() {
    std::vector<MemoryRequest> requests;
    for (const Allocation& allocation : plan_.allocations) {
        allocations_.emplace_back(device_, allocation.size, to_vulkan(allocation.format),
                                  VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                                  TextureOptions{.levels = allocation.levels, .borrows_memory = true});
        const VkMemoryRequirements needed = allocations_.back().requirements(device_);
        requests.push_back({allocation.lifetime, needed.size, needed.alignment, needed.memoryTypeBits});
    }
    const MemoryLayout layout = lay_out(requests);
    for (const MemoryLayout::Block& block : layout.blocks) {
        memory_blocks_.push_back(allocate(device_, {block.bytes, 1, block.kinds}, MemoryUse::Device));
    }
    for (std::size_t i = 0; i < allocations_.size(); ++i) {
        const MemoryLayout::Place& place = layout.places[i];
        allocations_[i].bind(device_, *memory_blocks_[place.block], place.offset);
        if (place.is_shared) passes_[requests[i].lifetime.first].takes_over = &allocations_[i];
    }
}

void Pipeline::create_resources(Services& services) {
    for (const GraphBuffer& buffer : plan_.graph.buffers) {
        if (buffer.report != Report::None) {
            reports_.try_emplace(BufferId(buffers_.size()), device_, buffer.bytes * options_.frames_in_flight,
                                 VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryUse::Readback);
        }
        buffers_.emplace_back(device_, buffer.bytes,
                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                  VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                              MemoryUse::Device);
    }
    const bool needs_copy = options_.output_mode == OutputMode::Copy ||
                            (options_.output_mode == OutputMode::InPlace && !plan_.can_run_in_place());
    for (const Pass& pass : plan_.passes) {
        for (const Binding& binding : pass.bindings) {
            if (binding.is_buffer()) continue;
            const GraphImage& image = plan_.graph[binding.image];
            if (image.source == ImageSource::File && !files_.contains(binding.image)) {
                const Image pixels = services.load_image(image.file);
                files_.try_emplace(binding.image, device_, pixels.size(), to_vulkan(pixels.format()),
                                   VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
                file_uploads_.try_emplace(binding.image, device_, pixels.bytes());
            }
            if (image.source == ImageSource::Output && needs_copy) {
                const VkFormat format =
                    options_.copy_format != VK_FORMAT_UNDEFINED ? options_.copy_format : to_vulkan(image.format);
                staged_output_.emplace(device_, image.size, format,
                                       VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
            }
        }
    }
    for (const BindingKind kind : {BindingKind::Nearest, BindingKind::Linear, BindingKind::Repeating}) {
        samplers_[kind] = make_sampler(device_, kind == BindingKind::Nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                       kind == BindingKind::Repeating);
    }
    timer_.emplace(device_, (passes_.size() + 1) * options_.frames_in_flight);
}

void Pipeline::create_descriptors() {
    const auto copies = static_cast<std::uint32_t>(options_.frames_in_flight);
    std::map<VkDescriptorType, std::uint32_t> counts;
    for (const Pass& pass : plan_.passes) {
        counts[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] += copies;
        for (const Binding& binding : pass.bindings) counts[descriptor_type(binding.kind)] += copies;
    }
    std::vector<VkDescriptorPoolSize> sizes;
    sizes.reserve(counts.size());
    for (const auto& [type, count] : counts) sizes.push_back({type, count});
    descriptor_pool_ = device_.make(device_.CreateDescriptorPool, device_.DestroyDescriptorPool,
                                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                     .maxSets = copies * static_cast<std::uint32_t>(passes_.size()),
                                     .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                     .pPoolSizes = sizes.data()});

    for (std::size_t i = 0; i < passes_.size(); ++i) {
        CompiledPass& pass = passes_[i];
        const std::vector<VkDescriptorSetLayout> layouts(copies, *pass.kernel->set_layout);
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                               *descriptor_pool_, copies, layouts.data()};
        pass.sets.resize(copies);
        check(device_.AllocateDescriptorSets(device_.handle, &info, pass.sets.data()), "allocating descriptors");

        const std::vector<Binding>& bindings = plan_.passes[i].bindings;
        for (VkDescriptorSet set : pass.sets) {
            write_descriptor(device_, set, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                             {uniforms_->handle(), pass.uniform_offset, block_bytes(pass.uniforms)});
            for (std::size_t index = 0; index < bindings.size(); ++index) {
                const Binding& binding = bindings[index];
                if (binding.is_buffer()) {
                    write_descriptor(device_, set, first_resource_binding + index, descriptor_type(binding.kind),
                                     {buffers_[static_cast<std::size_t>(binding.buffer)].handle(), 0, VK_WHOLE_SIZE});
                } else if (const auto image = own_image(binding)) {
                    bind_image(set, index, binding, *image);
                } else if (set == pass.sets.front()) {
                    frame_bindings_.push_back({i, index, binding, plan_.graph[binding.image].source});
                }
            }
        }
    }
}

void Pipeline::name_objects() const {
    const Graph& graph = plan_.graph;
    for (std::size_t i = 0; i < passes_.size(); ++i) set_name(device_, *passes_[i].kernel, plan_.passes[i].label);
    for (const auto& [image, index] : plan_.allocation_of)
        set_name(device_, allocations_[index], graph.stages[graph[image].producer].label);
    for (const auto& [image, texture] : files_) set_name(device_, texture, graph[image].file.filename().string());
    for (std::size_t i = 0; i < buffers_.size(); ++i) set_name(device_, buffers_[i], graph.buffers[i].label);
    if (staged_output_) set_name(device_, *staged_output_, "look's output");
    set_name(device_, *uniforms_, "look's parameters");
}

void Pipeline::place_barriers() {
    enum class Kind { Buffer, Allocation, Frame };
    using Resource = std::pair<Kind, std::size_t>;
    const auto resource_of = [&](const Binding& binding) -> Resource {
        if (binding.is_buffer()) return {Kind::Buffer, static_cast<std::size_t>(binding.buffer)};
        const auto allocation = plan_.allocation_of.find(binding.image);
        // The caller's images count as one, since the output may be the input.
        return allocation != plan_.allocation_of.end() ? Resource{Kind::Allocation, allocation->second}
                                                       : Resource{Kind::Frame, 0};
    };

    // Passes that run once touch only images of their own, and record() puts a barrier after each.
    std::set<Resource> read;
    std::set<Resource> written;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        const Pass& pass = plan_.passes[i];
        if (pass.once) continue;
        passes_[i].needs_barrier = std::ranges::any_of(pass.bindings, [&](const Binding& binding) {
            return written.contains(resource_of(binding)) || (binding.writes() && read.contains(resource_of(binding)));
        });
        if (passes_[i].needs_barrier || passes_[i].takes_over != nullptr) {
            read.clear();
            written.clear();
        }
        for (const Binding& binding : pass.bindings) (binding.writes() ? written : read).insert(resource_of(binding));
    }
}

}  // namespace gloam::gpu
