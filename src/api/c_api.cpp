// The C API, over the C++ one.

#include <gloam/gloam.hpp>

#include <cstring>
#include <new>

using gloam::api::Look;
using gloam::api::Renderer;
using gloam::api::Result;

// NOLINTBEGIN(readability-identifier-naming): the names are C's
struct gloam_error {
    std::string message;
    const char* fixed_message = nullptr;  ///< of an error that is never freed, since nothing was allocated for it
};

struct gloam_look {
    Look value;
};

struct gloam_renderer {
    Renderer value;
};
// NOLINTEND(readability-identifier-naming)

namespace {

gloam_error* out_of_memory() {
    static gloam_error error{.fixed_message = "out of memory"};
    return &error;
}

gloam_error* null_argument() {
    static gloam_error error{.fixed_message = "an argument is NULL"};
    return &error;
}

bool any_null(const auto*... pointers) {
    return ((pointers == nullptr) || ...);
}

template <class Value>
gloam_error* error_of(Result<Value> result) {
    if (result) return nullptr;
    auto* error = new (std::nothrow) gloam_error{std::move(result).error()};
    return error != nullptr ? error : out_of_memory();
}

template <class Value, class Handle>
gloam_error* hand_out(Result<Value> result, Handle** handle) {
    *handle = result ? new (std::nothrow) Handle{std::move(*result)} : nullptr;
    if (!result) return error_of(std::move(result));
    return *handle != nullptr ? nullptr : out_of_memory();
}

}  // namespace

const char* gloam_version() {
    return GLOAM_VERSION;
}

const char* gloam_error_message(const gloam_error* error) {
    if (error == nullptr) return "";
    return error->fixed_message != nullptr ? error->fixed_message : error->message.c_str();
}

void gloam_error_free(gloam_error* error) {
    if (error != nullptr && error->fixed_message == nullptr) delete error;
}

gloam_error* gloam_look_load(const char* name_or_path, gloam_look** look) {
    return any_null(name_or_path, look) ? null_argument() : hand_out(Look::load(name_or_path), look);
}

gloam_error* gloam_look_parse(const char* toml, const char* origin, gloam_look** look) {
    if (any_null(toml, look)) return null_argument();
    return hand_out(origin != nullptr ? Look::parse(toml, origin) : Look::parse(toml), look);
}

gloam_error* gloam_look_copy(const gloam_look* look, gloam_look** copy) {
    return any_null(look, copy) ? null_argument() : hand_out(Result<Look>(look->value), copy);
}

void gloam_look_free(gloam_look* look) {
    delete look;
}

gloam_error* gloam_look_find(const gloam_look* look, const char* name, gloam_parameter* parameter) {
    if (any_null(look, name, parameter)) return null_argument();
    auto found = look->value.find(name);
    if (found) *parameter = *found;
    return error_of(std::move(found));
}

gloam_error* gloam_look_set(gloam_look* look, gloam_parameter parameter, const float* values, size_t count) {
    return any_null(look, values) ? null_argument() : error_of(look->value.set(parameter, {values, count}));
}

gloam_error* gloam_look_set_named(gloam_look* look, const char* name, const float* values, size_t count) {
    return any_null(look, name, values) ? null_argument() : error_of(look->value.set(name, {values, count}));
}

gloam_error* gloam_look_set_text(gloam_look* look, const char* name, const char* value) {
    return any_null(look, name, value) ? null_argument() : error_of(look->value.set_text(name, value));
}

gloam_error* gloam_look_blend(const gloam_look* from, const gloam_look* to, float amount, gloam_look** blend) {
    return any_null(from, to, blend) ? null_argument() : hand_out(Look::blend(from->value, to->value, amount), blend);
}

VkExtent2D gloam_look_resolution(const gloam_look* look) {
    return look != nullptr ? look->value.resolution() : VkExtent2D{};
}

gloam_error* gloam_look_hash(const gloam_look* look, char* hash) {
    if (any_null(look, hash)) return null_argument();
    auto digits = look->value.hash();
    if (digits) std::memcpy(hash, digits->c_str(), GLOAM_HASH_SIZE);
    return error_of(std::move(digits));
}

gloam_error* gloam_apply(const gloam_look* look, const gloam_pixels* pixels) {
    return any_null(look, pixels) ? null_argument() : error_of(look->value.apply(*pixels));
}

gloam_error* gloam_renderer_create(const gloam_device* device, const gloam_look* look, const gloam_renderer_info* info,
                                   gloam_renderer** renderer) {
    if (any_null(device, look, info, renderer)) return null_argument();
    return hand_out(Renderer::create(*device, look->value, *info), renderer);
}

void gloam_renderer_free(gloam_renderer* renderer) {
    delete renderer;
}

const char* gloam_renderer_notes(const gloam_renderer* renderer) {
    return renderer != nullptr ? renderer->value.notes() : "";
}

gloam_error* gloam_renderer_update(gloam_renderer* renderer, const gloam_look* look) {
    return any_null(renderer, look) ? null_argument() : error_of(renderer->value.update(look->value));
}

gloam_error* gloam_renderer_record(gloam_renderer* renderer, VkCommandBuffer commands, const gloam_frame* frame,
                                   uint64_t* number) {
    if (any_null(renderer, frame)) return null_argument();
    auto recorded = renderer->value.record(commands, *frame);
    if (recorded && number != nullptr) *number = *recorded;
    return error_of(std::move(recorded));
}

void gloam_renderer_finished(gloam_renderer* renderer, uint64_t number) {
    if (renderer != nullptr) renderer->value.finished(number);
}
