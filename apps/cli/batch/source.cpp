#include "source.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/file_type.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;

/// The frame's depth and mask may be numbered too, or be one file for all.
Item numbered_item(const FrameOptions& files, int number, double seconds) {
    Item item{number, files};
    item.files.time += seconds;
    for (std::string* name : {&item.files.depth, &item.files.ui_mask}) {
        std::error_code ignored;
        if (const auto names = NumberedName::parse(*name); names && !fs::exists(*name, ignored))
            *name = names->path_of(number);
    }
    return item;
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        std::error_code ignored;
        if (!entry.is_directory(ignored) && !entry.path().filename().string().starts_with('.'))
            files.push_back(entry.path());
    }
    if (error) fail("{}: cannot read this folder: {}", folder.string(), error.message());
    std::ranges::sort(files);
    return files;
}

bool is_depth_name(const fs::path& path) {
    return lower_case(path.stem().extension().string()) == ".depth";
}

/// The images of a folder, by the stem of the picture that each belongs to.
std::map<fs::path, fs::path> companions_in(const fs::path& folder, bool only_depth_names) {
    std::map<fs::path, fs::path> companions;
    for (const fs::path& file : files_in(folder)) {
        if (!has_image_extension(file)) continue;
        if (is_depth_name(file)) companions[file.stem().stem()] = file;
        if (!is_depth_name(file) && !only_depth_names) companions.try_emplace(file.stem(), file);
    }
    return companions;
}

class FolderSource : public Source {
public:
    explicit FolderSource(const SourceOptions& options) : files_(options.files), pictures_(files_in(files_.input)) {
        const auto others = std::erase_if(pictures_, std::not_fn(has_image_extension));
        std::erase_if(pictures_, is_depth_name);
        if (pictures_.empty())
            fail("{}: this folder holds no PNG, JPEG, TIFF, Radiance HDR or OpenEXR image", files_.input);
        if (others > 0)
            options.progress.note(fmt::format("{}: files that are not images are left out: {}", files_.input, others));
        options.progress.expect(std::ssize(pictures_));

        if (files_.depth.empty()) depths_ = companions_in(files_.input, true);
        if (is_folder(files_.depth)) depths_ = companions_in(files_.depth, fs::equivalent(files_.depth, files_.input));
        if (is_folder(files_.ui_mask)) masks_ = companions_in(files_.ui_mask, false);
    }

    std::optional<Item> next() override {
        if (count_ == std::ssize(pictures_)) return std::nullopt;
        const fs::path& picture = pictures_[count_++];
        Item item{count_, files_};
        item.files.input = picture;
        // A companion that is missing keeps a name for the error to give.
        const auto match = [&](std::string& name, const std::map<fs::path, fs::path>& companions) {
            const auto found = companions.find(picture.stem());
            if (found != companions.end()) name = found->second;
            if (is_folder(name)) name = name / picture.stem() += ".*";
        };
        match(item.files.depth, depths_);
        match(item.files.ui_mask, masks_);
        return item;
    }

    std::vector<Moment> timeline() const override { return {}; }
    bool holds_stills() const override { return true; }

private:
    FrameOptions files_;
    std::vector<fs::path> pictures_;
    std::map<fs::path, fs::path> depths_;
    std::map<fs::path, fs::path> masks_;
    int count_ = 0;
};

class SequenceSource : public Source {
public:
    SequenceSource(const SourceOptions& options, NumberedName names, video::Ratio rate)
        : files_(options.files),
          names_(std::move(names)),
          tick_{rate.denominator, rate.numerator},
          numbers_(names_.existing()) {
        if (numbers_.empty())
            fail("{}: no such file, and no frame such as {}", files_.input, names_.path_of(1).filename().string());
        const FrameRange range = options.range.value_or(FrameRange{numbers_.front(), numbers_.back()});
        options.progress.expect(range.last - range.first + 1);
        for (int first = range.first; first <= range.last;) {
            const auto found = std::ranges::lower_bound(numbers_, first);
            const int present = found != numbers_.end() ? std::min(*found, range.last + 1) : range.last + 1;
            if (present > first) {
                const FrameRange gap{first, present - 1};
                options.progress.failed(fmt::format("{}: {} missing", names_.path_of(first).string(), gap.subject()),
                                        present - first);
            }
            first = present + 1;
        }
    }

    std::optional<Item> next() override {
        if (index_ == numbers_.size()) return std::nullopt;
        const int number = numbers_[index_++];
        Item item = numbered_item(files_, number, tick_.times(number));
        item.files.input = names_.path_of(number);
        item.showing = {number, 1};
        return item;
    }

    std::vector<Moment> timeline() const override {
        std::vector<Moment> moments;
        moments.reserve(numbers_.size());
        for (const int number : numbers_) moments.push_back({number, files_.time + tick_.times(number)});
        return moments;
    }

private:
    FrameOptions files_;
    NumberedName names_;
    video::Ratio tick_;
    std::vector<int> numbers_;
    std::size_t index_ = 0;
};

class VideoSource : public Source {
public:
    VideoSource(const SourceOptions& options, video::Reader& reader, video::Chroma chroma)
        : options_(options), reader_(reader), chroma_(chroma) {
        const auto& range = options.range;
        if (range && range->first == 0) fail("{}: a video's frames are numbered from 1", options.files.input);
        options.progress.expect(range ? range->last - range->first + 1 : reader.expected_frames());
    }

    std::optional<Item> next() override {
        const FrameRange range = options_.range.value_or(FrameRange{});
        const std::string& name = options_.files.input;
        const int number = ++count_;
        auto frame = reader_.next(chroma_, [&](const std::string& damage) {
            if (range.contains(number))
                options_.progress.failed(fmt::format("{}: near frame {}: {}", name, number, damage));
        });
        if (!frame && options_.range && number <= range.last) {
            const FrameRange gap{std::max(number, range.first), range.last};
            options_.progress.failed(
                fmt::format("{}: {} missing, since it ends with frame {}", name, gap.subject(), number - 1),
                gap.last - gap.first + 1);
        }
        if (!frame) return std::nullopt;
        Item item = numbered_item(options_.files, number, reader_.format().tick.times(frame->showing.start));
        item.showing = frame->showing;
        item.decoded = std::move(frame->picture);
        return item;
    }

    std::vector<Moment> timeline() const override {
        std::vector<Moment> moments;
        for (int number = 1; const double time : reader_.frame_times())
            moments.push_back({number++, options_.files.time + time});
        return moments;
    }

private:
    SourceOptions options_;
    video::Reader& reader_;
    video::Chroma chroma_;
    int count_ = 0;
};

}  // namespace

std::unique_ptr<Source> folder_source(const SourceOptions& options) {
    return std::make_unique<FolderSource>(options);
}

std::unique_ptr<Source> sequence_source(const SourceOptions& options, NumberedName names, video::Ratio rate) {
    return std::make_unique<SequenceSource>(options, std::move(names), rate);
}

std::unique_ptr<Source> video_source(const SourceOptions& options, video::Reader& reader, video::Chroma chroma) {
    return std::make_unique<VideoSource>(options, reader, chroma);
}

}  // namespace gloam::cli
