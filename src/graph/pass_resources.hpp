#pragma once

#include "graph/plan.hpp"

namespace gloam {

std::string_view glsl_type(const GraphImage& image);

/// Gives a pass its constants and bindings as its code asks for them. The strings that go in and come out are GLSL.
class PassResources {
public:
    PassResources(const Graph& graph, const PlanOptions& options, Pass& pass)
        : graph_(graph), options_(options), pass_(pass) {}

    /// The first members of the uniform block.
    const std::vector<Uniform>& constants() const { return constants_; }
    const std::string& declarations() const { return declarations_; }

    /// As ivec2. Only the runtime knows how large a file's image is, so for that the shader asks its `sampler`.
    std::string size_of(ImageId image, BindingKind sampler = BindingKind::Nearest);
    /// The reciprocal of the size, as vec2.
    std::string texel_size_of(ImageId image);
    /// The name of one of a LUT table's `constants_per_lut_table`.
    std::string table_constant(ImageId table, int index);

    /// Gives its number.
    int add_binding(const Binding& binding);

    /// The value at `position`, which must lie within the image.
    std::string fetch(ImageId image, std::string_view position, BindingKind sampler = BindingKind::Nearest,
                      std::string_view level = "0");
    /// The body of a function that filters the image at its argument `uv`.
    std::string filtering(ImageId image, BindingKind sampler);
    /// The body of a function that writes its arguments: `value`, at `p`.
    std::string storing(ImageId image);

private:
    struct SizeNames {
        std::string size;
        std::string reciprocal;
    };

    std::string constant(std::string_view type, glm::vec4 bits);
    const SizeNames& size_names(ImageId image);
    /// Whether it is read as a storage image, in place of `sampler`. The caller's images need not allow that.
    bool is_loaded(const GraphImage& image, BindingKind sampler) const;
    bool is_extended(const GraphImage& image) const { return image.extended && options_.fuse; }
    /// The name through which to read an image, declared if it is new.
    std::string reader(ImageId image, BindingKind sampler);
    /// A vec4 that was read from `image`, as the image's own type and scale.
    std::string value_of(ImageId image, std::string_view texel);

    const Graph& graph_;
    const PlanOptions& options_;
    Pass& pass_;
    std::vector<Uniform> constants_;
    std::string declarations_;
    std::map<std::pair<int, int>, SizeNames> sizes_;
    std::map<ImageId, std::string> inverse_scales_;
};

}  // namespace gloam
