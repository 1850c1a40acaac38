#include "sink.hpp"

#include <set>

#include "../grading.hpp"
#include "base/error.hpp"
#include "host/module.hpp"
#include "io/file_type.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

class ImageSink : public Sink {
public:
    ImageSink(const ApplyOptions& options, bool is_folder)
        : options_(options),
          is_folder_(is_folder),
          names_(is_folder ? std::nullopt : NumberedName::parse(options.output)) {
        const fs::path example = is_folder ? with_extension("frame.png") : fs::path(options.output);
        // A wrong extension should fail before the work.
        if (!is_folder || !options.extension.empty()) output_format(options.signal, example, PixelFormat::Rgba8);
    }

    fs::path path_of(int number, const fs::path& input) const override {
        if (is_folder_) return options_.output / with_extension(input.filename());
        return names_ ? names_->path_of(number) : fs::path(options_.output);
    }

    ColorFormat format_for(const Item& item, const Picture& input) override {
        const fs::path path = path_of(item.number, item.files.input);
        if (is_folder_ && !options_.extension.empty() && !taken_.insert(path.filename()).second)
            fail("{} is the output of another image already", path.string());
        return output_format(options_.signal, path, input.pixels.format());
    }

    bool has_alpha(const Item& item) const override { return can_hold_alpha(path_of(item.number, item.files.input)); }

    std::function<void()> prepare(const Item& item, Picture result) override {
        const fs::path path = path_of(item.number, item.files.input);
        if (path.has_parent_path()) make_folder(path.parent_path());
        if (options_.quality > 0) result.jpeg_quality = options_.quality;
        write_picture(path, result);
        return {};
    }

private:
    fs::path with_extension(fs::path name) const {
        return options_.extension.empty() ? name : name.replace_extension(options_.extension);
    }

    const ApplyOptions& options_;
    bool is_folder_;
    std::optional<NumberedName> names_;
    std::set<fs::path> taken_;  ///< a.png and a.jpg may both lead to a.tif
};

class VideoSink : public Sink {
public:
    VideoSink(const ApplyOptions& options, const video::Reader* source, video::Ratio rate, bool cuts_start,
              Progress& progress)
        : options_(options),
          settings_{.path = options.output,
                    .arguments = options.ffmpeg_arguments,
                    .format = {.tick = {rate.denominator, rate.numerator}, .frame_rate = rate},
                    .source = source,
                    .cuts_start = cuts_start},
          progress_(progress) {
        if (source == nullptr) return;
        settings_.format = source->format();
        open(encoding_named(options.frame.input_encoding).value_or(settings_.format.encoding));
    }

    fs::path path_of(int /*number*/, const fs::path& /*input*/) const override { return options_.output; }
    bool has_alpha(const Item& /*item*/) const override { return writer_->keeps_alpha(); }
    video::Chroma chroma() const override { return writer_ ? writer_->chroma() : video::Chroma::Smooth; }

    ColorFormat format_for(const Item& /*item*/, const Picture& input) override {
        if (!writer_) {
            settings_.format.size = input.pixels.size();
            settings_.format.pixels = input.pixels.format();
            settings_.format.has_alpha = input.has_alpha;
            open(traits(input.pixels.format()).is_float ? Encoding::sdr() : input.encoding);
        }
        return color_;
    }

    std::function<void()> prepare(const Item& item, Picture result) override {
        const Extent size = result.pixels.size();
        const Extent wanted = settings_.format.size;
        if (size != wanted) {
            fail("{}: it gives {}x{} pixels, but the video has {}x{}", item.files.input, size.width, size.height,
                 wanted.width, wanted.height);
        }
        return [this, write = writer_->prepare(std::move(result.pixels), item.showing)] {
            write();
            has_frames_ = true;
        };
    }

    void finish(bool cuts_end) override {
        if (has_frames_) writer_->finish(cuts_end);
    }

private:
    void open(const Encoding& input) {
        const bool is_for_grading = input.transfer == Transfer::Log || input.transfer == Transfer::HlgGrading;
        if (options_.compare) settings_.format.size.width *= 2;
        settings_.format.encoding = wanted_encoding(options_.signal).value_or(is_for_grading ? Encoding::sdr() : input);
        writer_ = video_module().write(settings_);
        color_ = {writer_->bits() > 8 ? PixelFormat::Rgba16 : PixelFormat::Rgba8, settings_.format.encoding,
                  options_.signal.dither ? writer_->bits() : 0};
        for (const std::string& note : writer_->notes()) progress_.note(note);
    }

    const ApplyOptions& options_;
    video::WriterOptions settings_;
    Progress& progress_;
    std::unique_ptr<video::Writer> writer_;
    ColorFormat color_;
    bool has_frames_ = false;
};

}  // namespace

std::unique_ptr<Sink> image_sink(const ApplyOptions& options, bool is_folder) {
    return std::make_unique<ImageSink>(options, is_folder);
}

std::unique_ptr<Sink> video_sink(const ApplyOptions& options, const video::Reader* source, video::Ratio rate,
                                 bool cuts_start, Progress& progress) {
    return std::make_unique<VideoSink>(options, source, rate, cuts_start, progress);
}

const video::Module& video_module() {
    return load_module<video::Module>("video", "FFmpeg");
}

}  // namespace gloam::cli
