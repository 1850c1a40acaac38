// Render passes, classic and dynamic. They are made to store what they would discard, so that it can be copied and
// so that a pass can be interrupted; desktop GPUs have it in memory anyway.

#include <algorithm>

#include "hooks/registry.hpp"

namespace gloam::layer {
namespace {

void keep(VkAttachmentStoreOp& operation) {
    if (operation == VK_ATTACHMENT_STORE_OP_DONT_CARE) operation = VK_ATTACHMENT_STORE_OP_STORE;
}

void load(VkAttachmentLoadOp& operation) {
    if (operation != VK_ATTACHMENT_LOAD_OP_NONE_EXT) operation = VK_ATTACHMENT_LOAD_OP_LOAD;
}

template <class Structure>
bool is_extended(const Structure& structure) {
    if constexpr (requires { structure.pNext; }) return structure.pNext != nullptr;
    return false;
}

template <class Info>
std::shared_ptr<RenderPassInfo> describe(const Info& info) {
    auto pass = std::make_shared<RenderPassInfo>();
    for (const auto& attachment : std::span(info.pAttachments, info.attachmentCount)) {
        pass->attachments.push_back(
            {attachment.finalLayout, attachment.finalLayout, attachment.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD});
    }
    const auto use = [&](const auto* reference) {
        const bool is_used = reference != nullptr && reference->attachment != VK_ATTACHMENT_UNUSED;
        if (is_used) pass->attachments[reference->attachment].in_pass = reference->layout;
        return is_used;
    };
    for (const auto& subpass : std::span(info.pSubpasses, info.subpassCount)) {
        RenderPassInfo::Subpass& described = pass->subpasses.emplace_back();
        described.has_depth = use(subpass.pDepthStencilAttachment);
        if (described.has_depth && !pass->depth) pass->depth = subpass.pDepthStencilAttachment->attachment;
        for (std::uint32_t i = 0; i < subpass.colorAttachmentCount; ++i) {
            if (!use(subpass.pColorAttachments + i)) continue;
            described.has_color = true;
            // A resolved image shows whatever its source held.
            if (subpass.pResolveAttachments != nullptr && use(subpass.pResolveAttachments + i)) {
                pass->attachments[subpass.pResolveAttachments[i].attachment].is_loaded =
                    pass->attachments[subpass.pColorAttachments[i].attachment].is_loaded;
            }
        }
    }
    return pass;
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL create_render_pass(VkDevice handle, const Info* info,
                                                  const VkAllocationCallbacks* allocator, VkRenderPass* made) {
    GameDevice& device = device_of(handle);
    std::vector attachments(info->pAttachments, info->pAttachments + info->attachmentCount);
    for (auto& attachment : attachments) {
        keep(attachment.storeOp);
        if (depth_format_name(attachment.format).ends_with("S8")) keep(attachment.stencilStoreOp);
    }
    Info changed = *info;
    changed.pAttachments = attachments.data();
    const VkResult result = (device.gpu.*Next)(handle, &changed, allocator, made);
    if (result != VK_SUCCESS) return result;

    guarded([&] {
        const auto pass = describe(*info);
        // Stencil layouts of their own come as extensions, and would need barriers of their own.
        if (info->subpassCount == 1 &&
            std::ranges::none_of(attachments, [](const auto& attachment) { return is_extended(attachment); })) {
            for (std::size_t i = 0; i < attachments.size(); ++i) {
                load(attachments[i].loadOp);
                if (depth_format_name(attachments[i].format).ends_with("S8")) load(attachments[i].stencilLoadOp);
                attachments[i].initialLayout = pass->attachments[i].in_pass;
            }
            pass->resume = device.gpu.make(device.gpu.*Next, device.gpu.DestroyRenderPass, changed);
        }
        device.render_passes.put(*made, pass);
    });
    return result;
}

OpenPass open_classic(const GameDevice& device, VkCommandBuffer commands, const VkRenderPassBeginInfo& info,
                      VkSubpassContents contents) {
    const auto described = device.render_passes.get(info.renderPass);
    const auto framebuffer = device.framebuffers.get(info.framebuffer);
    const auto* imageless =
        find_in_chain<VkRenderPassAttachmentBeginInfo>(info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    std::vector<VkImageView> views;
    if (imageless != nullptr)
        views.assign(imageless->pAttachments, imageless->pAttachments + imageless->attachmentCount);
    if (!described || (framebuffer ? framebuffer->size() : views.size()) != described->attachments.size()) return {};

    OpenPass pass{.depth = described->depth,
                  .has_color = std::ranges::any_of(described->subpasses, &RenderPassInfo::Subpass::has_color)};
    for (std::size_t i = 0; i < described->attachments.size(); ++i) {
        pass.attachments.push_back(
            {framebuffer ? (*framebuffer)[i] : device.views.get(views[i]), described->attachments[i]});
    }
    const bool is_plain = info.pNext == imageless && (imageless == nullptr || imageless->pNext == nullptr);
    if (*described->resume == VK_NULL_HANDLE || !is_plain) return pass;

    pass.interrupt = [&device, commands] { device.gpu.CmdEndRenderPass(commands); };
    pass.resume = [&device, commands, contents, views = std::move(views), resume = *described->resume,
                   target = info.framebuffer, area = info.renderArea] {
        const VkRenderPassAttachmentBeginInfo images{VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO, nullptr,
                                                     static_cast<std::uint32_t>(views.size()), views.data()};
        const VkRenderPassBeginInfo again{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, views.empty() ? nullptr : &images,
                                          resume, target, area};
        device.gpu.CmdBeginRenderPass(commands, &again, contents);
    };
    return pass;
}

VkSubpassContents contents_of(VkSubpassContents contents) {
    return contents;
}

VkSubpassContents contents_of(const VkSubpassBeginInfo* info) {
    return info->contents;
}

template <auto Next, class Subpass>
VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer commands, const VkRenderPassBeginInfo* info,
                                             Subpass subpass) {
    Recording& recording = recording_of(commands);
    guarded([&] { recording.begin_pass(open_classic(recording.device, commands, *info, contents_of(subpass))); });
    (recording.device.gpu.*Next)(commands, info, subpass);
}

template <auto Next, class... Arguments>
VKAPI_ATTR void VKAPI_CALL end_pass(VkCommandBuffer commands, Arguments... arguments) {
    Recording& recording = recording_of(commands);
    (recording.device.gpu.*Next)(commands, arguments...);
    guarded([&] { recording.end_pass(); });
}

/// A VkRenderingInfo that owns its attachments: colours, then depth, then stencil.
class Rendering {
public:
    explicit Rendering(const VkRenderingInfo& info)
        : attachments(info.pColorAttachments, info.pColorAttachments + info.colorAttachmentCount), info_(info) {
        for (const VkRenderingAttachmentInfo* other : {info.pDepthAttachment, info.pStencilAttachment}) {
            attachments.push_back(
                other != nullptr ? *other : VkRenderingAttachmentInfo{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
        }
    }

    void begin(PFN_vkCmdBeginRendering function, VkCommandBuffer commands) const {
        VkRenderingInfo info = info_;
        info.pColorAttachments = attachments.data();
        if (info.pDepthAttachment != nullptr) info.pDepthAttachment = &attachments[info.colorAttachmentCount];
        if (info.pStencilAttachment != nullptr) info.pStencilAttachment = &attachments.back();
        function(commands, &info);
    }

    std::vector<VkRenderingAttachmentInfo> attachments;

private:
    VkRenderingInfo info_;
};

template <auto Begin, auto End>
VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
    Recording& recording = recording_of(commands);
    const GameDevice& device = recording.device;
    Rendering rendering(*info);
    for (VkRenderingAttachmentInfo& attachment : rendering.attachments) keep(attachment.storeOp);

    guarded([&] {
        const bool is_resumed = (info->flags & VK_RENDERING_RESUMING_BIT) != 0;
        OpenPass pass{.is_suspended_at_end = (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0};
        for (std::uint32_t i = 0; i <= info->colorAttachmentCount; ++i) {
            const VkRenderingAttachmentInfo& attachment = rendering.attachments[i];
            if (attachment.imageView == VK_NULL_HANDLE) continue;
            const bool is_loaded = is_resumed || attachment.loadOp == VK_ATTACHMENT_LOAD_OP_LOAD;
            if (i < info->colorAttachmentCount) pass.has_color = true;
            if (i == info->colorAttachmentCount) pass.depth = pass.attachments.size();
            pass.attachments.push_back(
                {device.views.get(attachment.imageView), {attachment.imageLayout, attachment.imageLayout, is_loaded}});
            if (attachment.resolveMode == VK_RESOLVE_MODE_NONE) continue;
            pass.attachments.push_back({device.views.get(attachment.resolveImageView),
                                        {attachment.resolveImageLayout, attachment.resolveImageLayout, is_loaded}});
        }
        if (!is_resumed && !pass.is_suspended_at_end && info->pNext == nullptr) {
            pass.interrupt = [&device, commands] { (device.gpu.*End)(commands); };
            pass.resume = [&device, commands, again = rendering]() mutable {
                for (VkRenderingAttachmentInfo& attachment : again.attachments) load(attachment.loadOp);
                again.begin(device.gpu.*Begin, commands);
            };
        }
        recording.begin_pass(std::move(pass));
    });
    rendering.begin(device.gpu.*Begin, commands);
}

}  // namespace

std::vector<Hook> render_pass_hooks() {
    using Next = NextFunctions;
    return {GLOAM_HOOK_NEXT(CreateRenderPass, create_render_pass),
            GLOAM_HOOK_NEXT(CreateRenderPass2, create_render_pass),
            GLOAM_HOOK_NEXT(CreateRenderPass2KHR, create_render_pass),
            GLOAM_HOOK_DESTROY(DestroyRenderPass, render_passes),
            GLOAM_HOOK_NEXT(CmdBeginRenderPass, begin_render_pass),
            GLOAM_HOOK_NEXT(CmdBeginRenderPass2, begin_render_pass),
            GLOAM_HOOK_NEXT(CmdBeginRenderPass2KHR, begin_render_pass),
            GLOAM_HOOK(CmdBeginRendering, begin_rendering<&Next::CmdBeginRendering, &Next::CmdEndRendering>),
            GLOAM_HOOK(CmdBeginRenderingKHR, begin_rendering<&Next::CmdBeginRenderingKHR, &Next::CmdEndRenderingKHR>),
            GLOAM_HOOK_NEXT(CmdEndRenderPass, end_pass),
            GLOAM_HOOK_NEXT(CmdEndRenderPass2, end_pass),
            GLOAM_HOOK_NEXT(CmdEndRenderPass2KHR, end_pass),
            GLOAM_HOOK_NEXT(CmdEndRendering, end_pass),
            GLOAM_HOOK_NEXT(CmdEndRenderingKHR, end_pass)};
}

}  // namespace gloam::layer
