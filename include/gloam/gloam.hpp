// gloam's C++ API (C++23). docs/embedding.md is its guide. The structures, and the rules for errors and threads, are
// those of gloam.h. Nothing here throws.
#pragma once

#include <gloam/gloam.h>

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace gloam::api {

using Device = gloam_device;
using Frame = gloam_frame;
using Parameter = gloam_parameter;
using Pixels = gloam_pixels;
using RendererInfo = gloam_renderer_info;

/// A value, or why there is none: the file, the place and the cause, in one line for a person.
template <class Value>
using Result = std::expected<Value, std::string>;
using Status = Result<void>;

/// Effects in order, with their values. Copies are cheap, and independent of one another.
class GLOAM_API Look {
public:
    /// A shipped look by name, a .toml look, or a ReShade .ini preset.
    static Result<Look> load(std::string_view name_or_path) noexcept;
    /// `origin` names the text in messages, and the files that it uses are beside that path.
    static Result<Look> parse(std::string_view toml, std::string_view origin = "look") noexcept;
    /// A look whose numbers are `amount` of the way, 0 to 1, between those of two looks with the same effects.
    static Result<Look> blend(const Look& from, const Look& to, float amount) noexcept;

    /// `name` is EFFECT.KEY, as in "bloom.intensity".
    Result<Parameter> find(std::string_view name) const noexcept;
    /// Sets a number, a flag (0 or 1), a pair or a colour.
    Status set(Parameter parameter, std::span<const float> values) noexcept;
    Status set(std::string_view name, std::span<const float> values) noexcept;
    Status set(Parameter parameter, float value) noexcept { return set(parameter, {&value, 1}); }
    Status set(std::string_view name, float value) noexcept { return set(name, {&value, 1}); }
    /// Sets any key as --set does: a choice, a file, a region, or a key of the look itself such as "look.opacity".
    Status set_text(std::string_view name, std::string_view value) noexcept;

    /// The size that the effects work at, whatever the frame's; zeros if the look sets none.
    VkExtent2D resolution() const noexcept;
    /// SHA-256, in hexadecimal, of all that decides the picture, the contents of the look's files included.
    Result<std::string> hash() const noexcept;

    /// Applies the look to a still picture in memory, on a device that it opens and closes.
    Status apply(const Pixels& pixels) const noexcept;

private:
    friend class Renderer;
    struct Data;
    explicit Look(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// A look, compiled for the caller's device and for frames of one size and format.
class GLOAM_API Renderer {
public:
    /// Compiles and allocates. It submits nothing, so it can run beside the frame's thread.
    static Result<Renderer> create(const Device& device, const Look& look, const RendererInfo& info) noexcept;
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    /// Its frames must have finished on the device.
    ~Renderer();

    /// What the look leaves out for lack of an image, one line each.
    const char* notes() const noexcept;

    /// Takes the look's numbers for the following frames. It fails if the look has another structure.
    Status update(const Look& look) noexcept;
    /// As gloam_renderer_record. It gives the frame's number.
    Result<uint64_t> record(VkCommandBuffer commands, const Frame& frame) noexcept;
    /// Says that this frame and all before it have finished on the device.
    void finished(uint64_t number) noexcept;

private:
    struct Data;
    explicit Renderer(std::unique_ptr<Data> data);

    std::unique_ptr<Data> data_;
};

}  // namespace gloam::api
