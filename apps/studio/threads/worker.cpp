#include "threads/worker.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace gloam::studio {

bool pause(const std::stop_token& stop, std::chrono::milliseconds time) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

Worker::Worker(Mailbox& mailbox, Priority priority)
    : mailbox_(mailbox), thread_([this, priority](const std::stop_token& closing) { run(closing, priority); }) {}

Worker::~Worker() {
    replace({});
}

void Worker::add(Job job) {
    const std::lock_guard lock(mutex_);
    added_.push_back(std::move(job));
    has_work_.notify_one();
}

void Worker::replace(Job job) {
    const std::lock_guard lock(mutex_);
    std::exchange(latest_stop_, {}).request_stop();
    latest_ = std::move(job);
    has_work_.notify_one();
}

bool Worker::is_busy() const {
    const std::lock_guard lock(mutex_);
    return is_working_ || latest_ || !added_.empty();
}

void Worker::run(const std::stop_token& closing, Priority priority) {
    // Threads that this one starts inherit it.
    if (priority == Priority::Low) setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + 5);
    std::unique_lock lock(mutex_);
    while (has_work_.wait(lock, closing, [&] { return latest_ || !added_.empty(); })) {
        const bool is_added = !added_.empty();
        Job job = std::exchange(is_added ? added_.front() : latest_, {});
        if (is_added) added_.pop_front();
        const std::stop_token stop = is_added ? closing : latest_stop_.get_token();
        is_working_ = true;
        lock.unlock();
        try {
            std::exchange(job, {})(stop);
        } catch (...) {
            mailbox_.post([error = std::current_exception()] { std::rethrow_exception(error); });
        }
        lock.lock();
        is_working_ = false;
        mailbox_.post([] {});  // the window shows whether work is going on
    }
}

}  // namespace gloam::studio
