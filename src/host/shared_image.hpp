#pragma once

#include <optional>

#include "host/own_device.hpp"

namespace gloam {

/// An image on the device whose pixels come from memory, or go there. A GPU copies them through a buffer. A device
/// that is the processor has them written and read where they lie.
class SharedImage {
public:
    enum class Direction { ToDevice, FromDevice };

    SharedImage(OwnDevice& device, Extent size, PixelFormat format, Direction direction, const DeviceProfile& profile);

    const gpu::Texture& texture() const { return texture_; }
    Extent size() const { return texture_.size(); }
    gpu::ImageRef ref() const { return texture_.ref(); }

    /// No earlier work that reads the image may still be running.
    void upload(const gpu::Commands& commands, const Image& image) const;

    void download(const gpu::Commands& commands) const;
    /// What a finished download() brought, in the memory of `spare` if that has the right size and format.
    Image downloaded(Image spare) const;

private:
    gpu::MappedRows rows() const;

    PixelFormat format_;
    gpu::Texture texture_;
    std::optional<gpu::Buffer> staging_;
};

}  // namespace gloam
