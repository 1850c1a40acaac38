#include "layer/client/canvas.hpp"

namespace gloam::client {
namespace {

bool is_color(const Target& target) {
    return target.aspects() == VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageLayout during(const Attachment& attachment) {
    return is_color(*attachment.target) ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                        : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

VkImageLayout final_layout(const Attachment& attachment) {
    return attachment.after == VK_IMAGE_LAYOUT_UNDEFINED ? during(attachment) : attachment.after;
}

VkAttachmentLoadOp load_op(const Attachment& attachment) {
    return attachment.before == VK_IMAGE_LAYOUT_UNDEFINED ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
}

VkAttachmentStoreOp store_op(const Attachment& attachment) {
    return attachment.after == VK_IMAGE_LAYOUT_UNDEFINED ? VK_ATTACHMENT_STORE_OP_DONT_CARE
                                                         : VK_ATTACHMENT_STORE_OP_STORE;
}

VkFormat format_of(const Attachment& attachment) {
    return attachment.target != nullptr ? attachment.target->format : VK_FORMAT_UNDEFINED;
}

}  // namespace

Canvas::Canvas(const gpu::Device& device, const Options& options)
    : device_(device),
      is_dynamic_(options.has("dynamic")),
      uses_secondary_(options.has("secondary")),
      draw_(reinterpret_cast<PFN_vkCmdDraw>(vkGetDeviceProcAddr(device.handle, "vkCmdDraw"))),
      pipelines_(device) {}

void Canvas::start(VkCommandBuffer primary, std::function<VkCommandBuffer()> secondary) {
    primary_ = primary;
    secondary_ = std::move(secondary);
}

void Canvas::pass(const Pass& pass, const std::function<void()>& draws) {
    std::vector attachments = {pass.color, pass.depth, pass.resolve};
    std::erase_if(attachments, [](const Attachment& attachment) { return attachment.target == nullptr; });
    const Target& first = *attachments.front().target;
    area_ = {.extent = first.size};
    key_ = {.nearer = pass.reversed ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS,
            .pass = is_dynamic_ ? VK_NULL_HANDLE : render_pass(attachments),
            .color = format_of(pass.color),
            .depth = format_of(pass.depth),
            .samples = first.samples};
    if (is_dynamic_) {
        for (const Attachment& each : attachments) each.target->transition(primary_, each.before, during(each));
        begin_dynamic(pass);
    } else {
        begin_classic(attachments);
    }

    commands_ = primary_;
    if (uses_secondary_) begin_secondary();
    viewport(area_.extent, false);
    vkCmdSetScissor(commands_, 0, 1, &area_);
    draws();
    if (uses_secondary_) {
        check(vkEndCommandBuffer(commands_), "recording");
        vkCmdExecuteCommands(primary_, 1, &commands_);
    }

    if (!is_dynamic_) return vkCmdEndRenderPass(primary_);
    vkCmdEndRendering(primary_);
    for (const Attachment& each : attachments) {
        if (final_layout(each) != during(each)) each.target->transition(primary_, during(each), each.after);
    }
}

VkRenderPass Canvas::render_pass(const std::vector<Attachment>& attachments) {
    std::vector<int> key;
    std::vector<VkAttachmentDescription> descriptions;
    std::vector<VkAttachmentReference> colors;  // drawn, then resolved
    std::vector<VkAttachmentReference> depths;
    for (const Attachment& each : attachments) {
        const Target& target = *each.target;
        key.insert(key.end(), {target.format, target.samples, each.before, each.after});
        (is_color(target) ? colors : depths).push_back({static_cast<std::uint32_t>(descriptions.size()), during(each)});
        descriptions.push_back({0, target.format, target.samples, load_op(each), store_op(each),
                                VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_DONT_CARE, each.before,
                                final_layout(each)});
    }
    Owned<VkRenderPass>& made = passes_[key];
    if (*made != VK_NULL_HANDLE) return *made;

    const VkSubpassDescription subpass{.colorAttachmentCount = colors.empty() ? 0u : 1u,
                                       .pColorAttachments = colors.data(),
                                       .pResolveAttachments = colors.size() > 1 ? &colors[1] : nullptr,
                                       .pDepthStencilAttachment = depths.empty() ? nullptr : depths.data()};
    const gpu::Scope outside = client_work;
    const gpu::Scope inside{outside.stages & ~VK_PIPELINE_STAGE_TRANSFER_BIT,
                            outside.access & ~gpu::transfer_work.access};
    const std::array<VkSubpassDependency, 2> dependencies = {
        {{VK_SUBPASS_EXTERNAL, 0, outside.stages, inside.stages, outside.access, inside.access},
         {0, VK_SUBPASS_EXTERNAL, inside.stages, outside.stages, inside.access, outside.access}}};
    made = device_.make(vkCreateRenderPass, vkDestroyRenderPass,
                        {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                         .attachmentCount = static_cast<std::uint32_t>(descriptions.size()),
                         .pAttachments = descriptions.data(),
                         .subpassCount = 1,
                         .pSubpasses = &subpass,
                         .dependencyCount = dependencies.size(),
                         .pDependencies = dependencies.data()});
    return *made;
}

void Canvas::begin_classic(const std::vector<Attachment>& attachments) {
    std::vector<VkImageView> views;
    std::vector<VkClearValue> clears;
    for (const Attachment& each : attachments) {
        views.push_back(*each.target->view);
        clears.push_back(clear_value(*each.target));
    }
    const auto count = static_cast<std::uint32_t>(views.size());
    Owned<VkFramebuffer>& framebuffer = framebuffers_[{key_.pass, views}];
    if (*framebuffer == VK_NULL_HANDLE) {
        framebuffer = device_.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                                   {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, key_.pass, count,
                                    views.data(), area_.extent.width, area_.extent.height, 1});
    }
    const VkRenderPassBeginInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, key_.pass, *framebuffer, area_, count, clears.data()};
    vkCmdBeginRenderPass(primary_, &info,
                         uses_secondary_ ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS : VK_SUBPASS_CONTENTS_INLINE);
}

void Canvas::begin_dynamic(const Pass& pass) {
    const auto describe = [&](const Attachment& attachment) -> VkRenderingAttachmentInfo {
        if (attachment.target == nullptr) return {};
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = *attachment.target->view,
                .imageLayout = during(attachment),
                .loadOp = load_op(attachment),
                .storeOp = store_op(attachment),
                .clearValue = clear_value(*attachment.target)};
    };
    VkRenderingAttachmentInfo color = describe(pass.color);
    const VkRenderingAttachmentInfo depth = describe(pass.depth);
    if (pass.resolve.target != nullptr) {
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = *pass.resolve.target->view;
        color.resolveImageLayout = during(pass.resolve);
    }
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = uses_secondary_ ? VkFlags{VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT} : 0,
        .renderArea = area_,
        .layerCount = 1,
        .colorAttachmentCount = pass.color.target != nullptr ? 1u : 0u,
        .pColorAttachments = &color,
        .pDepthAttachment = pass.depth.target != nullptr ? &depth : nullptr};
    vkCmdBeginRendering(primary_, &info);
}

void Canvas::begin_secondary() {
    const VkCommandBufferInheritanceRenderingInfo formats{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = key_.color != VK_FORMAT_UNDEFINED ? 1u : 0u,
        .pColorAttachmentFormats = &key_.color,
        .depthAttachmentFormat = key_.depth,
        .rasterizationSamples = key_.samples};
    const VkCommandBufferInheritanceInfo inherited{VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                   is_dynamic_ ? &formats : nullptr, key_.pass};
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                        VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &inherited};
    commands_ = secondary_();
    check(vkBeginCommandBuffer(commands_, &info), "recording");
}

VkClearValue Canvas::clear_value(const Target& target) const {
    if (is_color(target)) return {};
    return {.depthStencil = {key_.nearer == VK_COMPARE_OP_LESS ? 1.0f : 0.0f, 0}};
}

void Canvas::viewport(VkExtent2D size, bool negative) {
    const auto height = static_cast<float>(size.height);
    const VkViewport viewport{0, negative ? height : 0, static_cast<float>(size.width), negative ? -height : height, 0,
                              1};
    vkCmdSetViewport(commands_, 0, 1, &viewport);
}

void Canvas::style(Style style) {
    key_.style = style;
    pipelines_.bind(commands_, key_);
}

void Canvas::draw(const Shape& shape) {
    device_.CmdPushConstants(commands_, pipelines_.layout(), VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof shape, &shape);
    draw_(commands_, 6 * static_cast<std::uint32_t>(shape.strips), 1, 0, 0);
}

void Canvas::clear_depth() {
    const VkClearAttachment clear{VK_IMAGE_ASPECT_DEPTH_BIT, 0, clear_value({.format = key_.depth})};
    const VkClearRect everywhere{area_, 0, 1};
    vkCmdClearAttachments(commands_, 1, &clear, 1, &everywhere);
}

}  // namespace gloam::client
