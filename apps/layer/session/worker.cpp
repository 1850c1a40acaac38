#include "session/worker.hpp"

#include <csignal>

namespace gloam::layer {

std::thread quiet_thread(std::function<void()> body) {
    struct Blocked {
        Blocked() {
            sigset_t all;
            sigfillset(&all);
            pthread_sigmask(SIG_BLOCK, &all, &before);
        }
        ~Blocked() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }
        sigset_t before{};
    } const blocked;
    return std::thread(std::move(body));
}

void Worker::start(Job when_idle) {
    thread_ = quiet_thread([this, when_idle = std::move(when_idle)] { run(when_idle); });
}

void Worker::add(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_all();
}

bool Worker::wait_for_jobs(std::chrono::seconds patience) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, patience, [&] { return (jobs_.empty() || is_stopping_) && !is_in_job_; });
}

void Worker::stop() {
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
        changed_.notify_all();
    }
    if (thread_.joinable()) thread_.join();
}

void Worker::run(const Job& when_idle) {
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
        is_in_job_ = !jobs_.empty();
        Job job = when_idle;
        if (is_in_job_) {
            job = std::move(jobs_.front());
            jobs_.pop_front();
        }
        lock.unlock();
        job();
        job = nullptr;
        lock.lock();
        is_in_job_ = false;
        changed_.notify_all();
        changed_.wait_for(lock, std::chrono::milliseconds(25), [&] { return !jobs_.empty() || is_stopping_; });
    }
}

}  // namespace gloam::layer
