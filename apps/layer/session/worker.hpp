#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace gloam::layer {

/// Starts a thread that takes none of the game's signals.
std::thread quiet_thread(std::function<void()> body);

/// The one thread for everything that would hold a frame up. Jobs must not throw.
class Worker {
public:
    using Job = std::function<void()>;

    /// `when_idle` runs some forty times a second.
    void start(Job when_idle);
    void add(Job job);
    /// True once every job has run and been destroyed.
    bool wait_for_jobs(std::chrono::seconds patience);
    /// Ends the thread, after the job that it is in.
    void stop();

private:
    void run(const Job& when_idle);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> jobs_;
    bool is_in_job_ = false;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace gloam::layer
