#include "progress.hpp"

#include <unistd.h>

#include <cmath>
#include <utility>

#include "base/error.hpp"

namespace gloam::cli {
namespace {
using namespace std::chrono_literals;

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string clock_text(double seconds) {
    const long whole = std::lround(std::ceil(seconds));
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(bool is_quiet) : is_quiet_(is_quiet), is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::expect(std::int64_t frames) {
    const std::lock_guard lock(mutex_);
    expected_ = frames;
}

void Progress::pre_rolled() {
    const std::lock_guard lock(mutex_);
    ++pre_rolled_;
    if (is_terminal_) show(fmt::format("adapting to earlier frames: {}", pre_rolled_));
}

void Progress::skipped() {
    const std::lock_guard lock(mutex_);
    ++skipped_;
}

void Progress::written() {
    const std::lock_guard lock(mutex_);
    // The pace is measured from the first frame on, which paid for starting and compiling.
    if (++written_ == 1) {
        first_written_ = Clock::now();
        return;
    }
    const double rate = (written_ - 1) / seconds_since(first_written_);
    const std::int64_t done = written_ + skipped_ + failed_;
    show(expected_ < done ? fmt::format("{} frames, {:.1f} a second", done, rate)
                          : fmt::format("{} of {} frames ({}%), {:.1f} a second, {} left", done, expected_,
                                        100 * done / expected_, rate, clock_text((expected_ - done) / rate)));
}

void Progress::note(const std::string& text) {
    const std::lock_guard lock(mutex_);
    erase_line();
    fmt::print(stderr, "gloam: note: {}\n", text);
}

void Progress::failed(const std::string& message, int frames) {
    const std::lock_guard lock(mutex_);
    failed_ += frames;
    erase_line();
    fmt::print(stderr, "gloam: {}\n", message);
}

void Progress::finish() {
    const std::lock_guard lock(mutex_);
    erase_line();
    std::string summary =
        fmt::format("wrote {} frame{} in {:.1f} s", written_, written_ == 1 ? "" : "s", seconds_since(start_));
    if (skipped_ > 0) summary += fmt::format("; {} there already", skipped_);
    if (pre_rolled_ > 0) summary += fmt::format("; {} more read for adaptation", pre_rolled_);
    if (failed_ > 0) fail("{}; {} failed or missing", summary, failed_);
    if (!is_quiet_) fmt::print(stderr, "gloam: {}\n", summary);
}

void Progress::show(const std::string& line) {
    if (is_quiet_ || Clock::now() < next_show_) return;
    next_show_ = Clock::now() + (is_terminal_ ? 100ms : 5s);
    erase_line();
    fmt::print(stderr, "gloam: {}{}", line, is_terminal_ ? "" : "\n");
    has_line_ = is_terminal_;
}

void Progress::erase_line() {
    if (std::exchange(has_line_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace gloam::cli
