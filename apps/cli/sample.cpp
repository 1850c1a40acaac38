#include "base/error.hpp"
#include "base/text.hpp"
#include "common.hpp"
#include "sample/sample_frame.hpp"

namespace gloam::cli {

void sample(const SampleOptions& options) {
    if (!lower_case(options.output).ends_with(".exr"))
        fail("{}: only an .exr file can hold the frame and its depth", options.output);
    const sample::Frame frame = sample::render_frame(parse_size(options.size));
    write_picture(options.output, {frame.color, Encoding::scene_linear()}, &frame.depth);
}

}  // namespace gloam::cli
