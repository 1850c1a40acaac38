#include "base/error.hpp"
#include "base/text.hpp"
#include "common.hpp"
#include "render/shot.hpp"
#include "sample/demo.hpp"

namespace gloam::cli {

void sample(const SampleOptions& options) {
    if (!options.output.empty() && !lower_case(options.output).ends_with(".exr"))
        fail("{}: only an .exr file can hold the frame and its depth", options.output);
    const Extent size = parse_size(options.size);
    if (!options.levels.empty()) sample::write_demo(options.levels);
    if (options.output.empty()) return;
    Session session(options.device);
    const Frame frame = sample::render_demo(session.device(), session.services(), size, default_samples({}));
    session.require_valid();
    write_picture(options.output, frame.picture, &*frame.depth);
}

}  // namespace gloam::cli
