#include "layer/client/options.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"

namespace gloam::client {
namespace {

struct Word {
    std::string_view name;
    std::string_view meaning;
};

const std::vector<Word> known_words = {
    {"srgb", "an sRGB swapchain, instead of B8G8R8A8_UNORM"},
    {"rgba", "an R8G8B8A8_UNORM swapchain; this and the next three need the shim"},
    {"ten_bit", "a 10-bit SDR swapchain"},
    {"hdr10", "a PQ swapchain"},
    {"scrgb", "a half-float swapchain, with values below 0 and above 1"},
    {"dynamic", "dynamic rendering, instead of render passes"},
    {"secondary", "draws are in secondary command buffers"},
    {"d16", "D16 depth, instead of D32"},
    {"d24s8", "depth with stencil"},
    {"discard", "depth is stored DONT_CARE"},
    {"transient", "depth is a transient attachment, and discarded"},
    {"aliased", "depth shares its memory with an image that is written after the scene"},
    {"msaa", "four samples"},
    {"reversed", "reversed Z"},
    {"clear_in_pass", "depth is cleared after the scene, in its pass, for a HUD icon"},
    {"clear_by_pass", "the same, by the load operation of a new pass"},
    {"shadow", "a larger shadow map of the screen's shape, with more draws than the scene"},
    {"decoy", "passes of the screen's size before and after the scene, with colour, depth and fewer draws"},
    {"offscreen", "the scene is drawn off screen, and then onto the screen as a texture"},
    {"blit", "the same, by a blit"},
    {"upside_down", "the off-screen scene is upside down"},
    {"negative_viewport", "the viewport has a negative height, as Direct3D's translators use"},
    {"scaled", "the off-screen scene fills 67% of each side of its images"},
    {"hud", "a HUD at the end of the scene's pass"},
    {"hud_pass", "a HUD in a pass of its own"},
    {"hud_alpha", "alpha is 0 in the scene and 1 in the HUD"},
    {"menu", "the HUD covers most of the screen"},
    {"many_draws", "5,000 draws a frame"},
    {"compute_present", "presents from a compute-only queue; needs the shim"},
    {"queue2", "queues come from vkGetDeviceQueue2"},
    {"protected_queue", "the same, for a queue created with a flag; needs the shim"},
    {"features2", "features are in a VkPhysicalDeviceFeatures2"},
    {"unknown_first", "the device's chain starts with an unknown structure"},
    {"unknown", "the chains of device, swapchain and present end with an unknown structure"},
    {"read_only", "the device's chain is in read-only memory"},
    {"two_windows", "a second window, presented in the same call"},
    {"two_devices", "a second window with its own instance and device"},
    {"aside", "the window is away from the screen's corner"},
};

void require_known(const std::string& word) {
    if (std::ranges::count(known_words, word, &Word::name) > 0) return;
    std::string list;
    for (const Word& known : known_words) list += fmt::format("\n  {:19}{}", known.name, known.meaning);
    fail("'{}' is not one of:{}", word, list);
}

}  // namespace

Options::Options(std::span<char*> words) {
    for (const char* word : words) set(word, true);
}

bool Options::has(const std::string& word) const {
    require_known(word);
    return words_.contains(word);
}

void Options::set(const std::string& word, bool present) {
    require_known(word);
    words_.erase(word);
    if (present) words_.insert(word);
}

}  // namespace gloam::client
