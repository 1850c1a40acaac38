#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace gloam::studio {

/// How other threads hand their results to the window's thread, which alone owns what the panels show.
class Mailbox {
public:
    using Message = std::function<void()>;

    explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

    void post(Message message) {
        {
            const std::lock_guard lock(mutex_);
            messages_.push_back(std::move(message));
        }
        wake_();
    }

    std::vector<Message> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(messages_, {});
    }

    bool empty() const {
        const std::lock_guard lock(mutex_);
        return messages_.empty();
    }

private:
    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::vector<Message> messages_;
};

}  // namespace gloam::studio
