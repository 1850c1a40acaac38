// gloam lut convert and gloam lut export.

#include "base/error.hpp"
#include "grading.hpp"
#include "grading/look_parts.hpp"
#include "host/own_inputs.hpp"
#include "io/lut_file.hpp"

namespace gloam::cli {
namespace {

/// At 33, a tone curve or a gamma errs by more than an 8-bit code near black. Log spreads its entries over
/// so many stops that saturated colours do so below 128, the most that a strip holds.
int default_export_size(const std::string& space) {
    return space == "log" ? 128 : 65;
}

Encoding encoding_of_space(const std::string& space) {
    return space == "hlg" ? Encoding::hlg_grading() : encoding_named(space).value();
}

/// Runs the look on a picture that has a pixel for each entry.
LutTable baked(Session& session, const Look& look, int size, const Encoding& from, const Encoding& to) {
    constexpr int width = 1024;
    LutTable cube = identity_cube(size);
    const int count = static_cast<int>(cube.entries.size());
    Frame frame{.picture = {Image({width, (count + width - 1) / width}, PixelFormat::Rgba32f), from}};
    for (int i = 0; i < count; ++i) frame.picture.pixels.set(i % width, i / width, {cube.entries[i], 1});

    const auto processor = session.compile(look, frame.format({PixelFormat::Rgba32f, to}));
    print_notes(processor->plan().graph.notes);
    const Image result = processor->process(frame).pixels;
    for (int i = 0; i < count; ++i) cube.entries[i] = result.at(i % width, i / width);
    return cube;
}

}  // namespace

void convert_lut(const LutOptions& options) {
    refuse_to_replace(options.output, {options.input});
    print_notes(write_lut(options.output, read_lut(options.input), {options.size, options.hald}));
}

void export_lut(const LutOptions& options) {
    const Look look = open_look(options.look);
    refuse_to_replace(options.output, files_of(look));
    const ColorWork work = color_work(look);
    const std::string& to = options.output_space.empty() ? options.space : options.output_space;
    const int size = options.size > 0 ? options.size : options.hald ? 64 : default_export_size(options.space);

    Session session(options.device);
    const Lut lut{.cube = baked(session, work.look, size, encoding_of_space(options.space), encoding_of_space(to))};
    session.require_valid();
    const std::string comment = fmt::format(R"(For gloam's lut: space = "{}", output_space = "{}")", options.space, to);
    const std::vector<std::string> losses = write_lut(options.output, lut, {size, options.hald, comment});
    print_notes(work.notes);
    print_notes(losses);
}

}  // namespace gloam::cli
