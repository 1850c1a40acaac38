#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <thread>

#include "threads/mailbox.hpp"

namespace gloam::studio {

/// Waits for this long. False if it was asked to stop first.
bool pause(const std::stop_token& stop, std::chrono::milliseconds time);

/// A thread for slow work. What a job throws is thrown again by a message in the mailbox.
class Worker {
public:
    using Job = std::function<void(const std::stop_token&)>;
    enum class Priority { Normal, Low };

    explicit Worker(Mailbox& mailbox, Priority priority = Priority::Normal);
    /// Jobs that were added still run, and are asked to stop, so that a file on its way to the disk gets there.
    ~Worker();

    /// Runs the job after those before it.
    void add(Job job);
    /// The same for work of which only the latest matters: the last such job is dropped, or asked to stop.
    void replace(Job job);

    bool is_busy() const;

private:
    void run(const std::stop_token& closing, Priority priority);

    Mailbox& mailbox_;
    mutable std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::deque<Job> added_;
    Job latest_;
    std::stop_source latest_stop_;
    bool is_working_ = false;
    std::jthread thread_;
};

}  // namespace gloam::studio
