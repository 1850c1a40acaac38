#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace gloam::cli {

/// What a batch tells the user on standard error: one changing line on a terminal, and otherwise a line now and then.
/// Any thread may call it.
class Progress {
public:
    /// Quiet, it prints only notes and failures.
    explicit Progress(bool is_quiet);
    ~Progress() { erase_line(); }

    /// 0 if it is not known.
    void expect(std::int64_t frames);
    void pre_rolled();
    void skipped();
    void written();
    void note(const std::string& text);
    void failed(const std::string& message, int frames = 1);

    /// Sums the run up, and throws if anything failed.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    void show(const std::string& line);
    void erase_line();

    std::mutex mutex_;
    bool is_quiet_;
    bool is_terminal_;
    bool has_line_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_show_;
    Clock::time_point first_written_;
    std::int64_t expected_ = 0;
    std::int64_t pre_rolled_ = 0;
    std::int64_t skipped_ = 0;
    std::int64_t written_ = 0;
    std::int64_t failed_ = 0;
};

}  // namespace gloam::cli
