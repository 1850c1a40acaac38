#include "stream.hpp"

#include <algorithm>
#include <future>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "channel.hpp"
#include "graph/adaptation.hpp"
#include "host/alpha_conversion.hpp"

namespace gloam::cli {
namespace {

struct Loading {
    Item item;
    bool is_written = false;  ///< otherwise it only lets the look adapt
    std::future<Frame> frame;
};

using Saving = std::future<std::function<void()>>;

/// Frames that may wait on each side of the device, each with a thread of its own.
std::size_t queue_length() {
    return std::clamp(std::thread::hardware_concurrency() / 2, 1U, 6U);
}

/// Which frames are written, and which must run before them so that adaptation is as in a run of all frames.
class Selection {
public:
    explicit Selection(const Batch& batch) : batch_(batch) {
        const bool leaves_frames_out = !batch.options.frames.empty() || batch.options.skip_existing;
        if (leaves_frames_out) memory_ = seconds_remembered(batch.look);
        if (memory_ == 0) return;
        const auto names = NumberedName::parse(batch.options.frame.input);
        for (const auto& [number, time] : batch.source.timeline()) {
            if (is_written(number, names ? names->path_of(number) : "")) written_times_.push_back(time);
        }
    }

    bool is_written(int number, const std::filesystem::path& input) const {
        std::error_code ignored;
        return batch_.range.contains(number) &&
               !(batch_.options.skip_existing && exists(batch_.sink.path_of(number, input), ignored));
    }

    bool is_remembered(double time) const {
        const auto next = std::ranges::lower_bound(written_times_, time);
        return next != written_times_.end() && *next - time <= memory_ * 1.001;  // the shaders' clock is a float
    }

private:
    const Batch& batch_;
    double memory_ = 0;
    std::vector<double> written_times_;
};

/// True if the source goes on after the range.
bool read_all(const Batch& batch, Channel<Loading>& loading, const std::function<bool()>& is_interrupted) {
    const auto guard = loading.closing_guard();
    const Selection selection(batch);
    const bool wants_depth = batch.look.may_use_depth();
    while (std::optional<Item> item = batch.source.next()) {
        if (is_interrupted()) fail("interrupted");
        if (item->number > batch.range.last) return true;
        refuse_to_replace_inputs(batch.options, batch.look, item->files,
                                 batch.sink.path_of(item->number, item->files.input));
        const bool is_written = selection.is_written(item->number, item->files.input);
        if (!is_written && batch.range.contains(item->number)) batch.progress.skipped();
        if (!is_written && !selection.is_remembered(item->files.time)) continue;
        auto frame = std::async(std::launch::async, [files = item->files, decoded = std::move(item->decoded),
                                                     wants_depth] { return open_frame(files, wants_depth, decoded); });
        if (!loading.push({std::move(*item), is_written, std::move(frame)})) break;
    }
    return false;
}

void write_all(Progress& progress, Channel<Saving>& saving) {
    const auto guard = saving.closing_guard();
    while (std::optional<Saving> next = saving.pop()) {
        std::function<void()> rest;
        try {
            rest = next->get();
        } catch (const Error& error) {
            progress.failed(error.what());
            continue;
        }
        if (rest) rest();
        progress.written();
    }
}

/// A device that fails here is lost, so this is no Error of one frame: it ends the run, and an old video stays.
Picture process_or_give_up(Processor& processor, Frame frame) {
    try {
        return processor.process(std::move(frame));
    } catch (const Error& error) {
        throw std::runtime_error(error.what());
    }
}

/// The look on the device, compiled again whenever the frames' format changes.
class Grader {
public:
    Grader(const Batch& batch, Session& session) : batch_(batch), session_(session) {}

    Picture grade(const Item& item, Frame frame) {
        const FrameFormat format = frame.format(batch_.sink.format_for(item, frame.picture));
        if (!look_ || look_->plan().graph.format != format) compile(format);
        frame.state.settle = !last_time_ || batch_.source.holds_stills();
        frame.state.delta = static_cast<float>(frame.state.time - last_time_.value_or(frame.state.time));
        last_time_ = frame.state.time;
        const AlphaConversion alpha(frame, format.output.format, batch_.sink.has_alpha(item));
        const Image before = untouched_ ? process_or_give_up(*untouched_, frame).pixels : Image();
        Picture result = process_or_give_up(*look_, std::move(frame));
        if (untouched_) result.pixels = side_by_side(before, result.pixels);
        return alpha.finished(std::move(result));
    }

private:
    void compile(const FrameFormat& format) {
        look_.reset();
        auto look = session_.compile(batch_.look, format);
        if (batch_.options.compare) untouched_ = session_.compile({}, format);
        look_ = std::move(look);
        for (const std::string& note : look_->plan().graph.notes) {
            if (notes_.insert(note).second) batch_.progress.note(note);
        }
    }

    const Batch& batch_;
    Session& session_;
    std::unique_ptr<Processor> look_;
    std::unique_ptr<Processor> untouched_;
    std::optional<double> last_time_;
    std::set<std::string> notes_;
};

void grade_all(const Batch& batch, Session& session, Channel<Loading>& loading, Channel<Saving>& saving) {
    const auto guards = std::pair(loading.closing_guard(), saving.closing_guard());
    Grader grader(batch, session);
    bool has_worked = batch.source.holds_stills();
    while (std::optional<Loading> next = loading.pop()) {
        std::optional<Frame> frame;
        try {
            frame = next->frame.get();
            Picture result = grader.grade(next->item, std::move(*frame));
            has_worked = true;
            if (!next->is_written) {
                batch.progress.pre_rolled();
                continue;
            }
            const auto prepare = [&sink = batch.sink](const Item& item, Picture picture) {
                return sink.prepare(item, std::move(picture));
            };
            if (!saving.push(std::async(std::launch::async, prepare, std::move(next->item), std::move(result)))) return;
        } catch (const Error& error) {
            // A look that fails on a shot's first frame would fail on all of them.
            if (frame && !has_worked) throw;
            const std::string message =
                frame ? fmt::format("{}: {}", next->item.files.input, error.what()) : error.what();
            next->is_written ? batch.progress.failed(message) : batch.progress.note(message);
        }
    }
}

}  // namespace

void stream(const Batch& batch, Session& session, const std::function<bool()>& is_interrupted) {
    Channel<Loading> loading(queue_length());
    Channel<Saving> saving(queue_length());
    auto reading = std::async(std::launch::async, [&] { return read_all(batch, loading, is_interrupted); });
    auto writing = std::async(std::launch::async, [&] { write_all(batch.progress, saving); });
    grade_all(batch, session, loading, saving);
    writing.get();
    const bool goes_on = reading.get();
    session.require_valid();
    batch.sink.finish(goes_on);
}

}  // namespace gloam::cli
