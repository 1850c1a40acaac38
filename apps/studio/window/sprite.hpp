#pragma once

#include <memory>
#include <optional>

#include "gpu/resources.hpp"

namespace gloam::studio {

/// A picture for the interface to draw: its address is an ImTextureID. The canvas takes it to the device.
class Sprite {
public:
    /// Its numbers reach the screen as they are. It may share the ownership of what holds the image.
    void show(std::shared_ptr<const Image> image);

    bool empty() const { return image_ == nullptr; }
    Extent size() const { return image_->size(); }

private:
    friend class Canvas;

    std::shared_ptr<const Image> image_;
    bool is_uploaded_ = false;
    std::optional<gpu::Texture> texture_;
    std::optional<gpu::Buffer> staging_;
};

inline void Sprite::show(std::shared_ptr<const Image> image) {
    if (image == image_) return;
    if (!image || !image_ || image->size() != size() || image->format() != image_->format()) {
        texture_.reset();
        staging_.reset();
    }
    image_ = std::move(image);
    is_uploaded_ = false;
}

}  // namespace gloam::studio
