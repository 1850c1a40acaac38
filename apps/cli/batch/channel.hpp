#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

namespace gloam::cli {

/// A queue between two threads. Its bound is what keeps memory from growing with a video's length.
template <class Value>
class Channel {
public:
    explicit Channel(std::size_t capacity) : capacity_(capacity) {}

    /// Waits for room. False once it is closed.
    bool push(Value value) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || values_.size() < capacity_; });
        if (is_closed_) return false;
        values_.push_back(std::move(value));
        changed_.notify_all();
        return true;
    }

    /// Waits for a value. Nothing once it is closed and empty.
    std::optional<Value> pop() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || !values_.empty(); });
        if (values_.empty()) return std::nullopt;
        std::optional<Value> value = std::move(values_.front());
        values_.pop_front();
        changed_.notify_all();
        return value;
    }

    /// Each end holds one, so that the other stops waiting however this one leaves.
    [[nodiscard]] auto closing_guard() {
        const auto close = [](Channel* channel) {
            const std::lock_guard lock(channel->mutex_);
            channel->is_closed_ = true;
            channel->changed_.notify_all();
        };
        return std::unique_ptr<Channel, decltype(close)>(this, close);
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Value> values_;
    bool is_closed_ = false;
};

}  // namespace gloam::cli
