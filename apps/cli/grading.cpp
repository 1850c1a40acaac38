#include "grading.hpp"

#include "base/error.hpp"
#include "grading/look_parts.hpp"

namespace gloam::cli {

std::optional<Encoding> wanted_encoding(const OutputOptions& options) {
    std::optional<Encoding> encoding = encoding_named(options.encoding_name());
    if (!encoding || !encoding->is_hdr_display()) {
        if (options.paper_white || options.peak) fail("--paper-white and --peak need --encoding pq, hlg or scrgb");
        return encoding;
    }
    encoding->white_luminance = options.paper_white.value_or(encoding->white_luminance);
    encoding->peak_luminance = options.peak.value_or(encoding->peak_luminance);
    if (encoding->transfer == Transfer::Hlg && encoding->peak_luminance > Encoding::hlg().peak_luminance)
        fail("--peak is {}, but HLG ends at 1000 cd/m²; a brighter display stretches it by itself", *options.peak);
    const bool is_ordered = encoding->white_luminance <= encoding->peak_luminance;
    if (!is_ordered) {
        fail("paper white is {} cd/m², which is above the peak of {}; change --paper-white or --peak",
             encoding->white_luminance, encoding->peak_luminance);
    }
    return encoding;
}

ColorFormat output_format(const OutputOptions& options, const std::filesystem::path& path, PixelFormat source) {
    const std::optional<Encoding> wanted = wanted_encoding(options);
    const Storage storage = wanted ? storage_for(path, source, *wanted) : storage_for(path, source);
    const FormatTraits format = traits(storage.format);
    return {storage.format, storage.encoding, options.dither && !format.is_float ? 8 * format.sample_bytes : 0};
}

Look open_look(const LookOptions& look, const OutputOptions& output) {
    if (look.look.empty()) return {};
    return output.ungraded.empty() ? open_look(look) : ungraded(open_look(look));
}

}  // namespace gloam::cli
