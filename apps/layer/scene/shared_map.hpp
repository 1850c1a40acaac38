#pragma once

#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace gloam::layer {

/// A map that any of the game's threads may use. Values are small, and are handed out as copies.
template <class Key, class Mapped>
class SharedMap {
public:
    void put(Key key, Mapped value) {
        const std::unique_lock lock(mutex_);
        std::swap(map_[key], value);
    }

    /// An empty value if the key is not there.
    Mapped get(Key key) const {
        const std::shared_lock lock(mutex_);
        const auto found = map_.find(key);
        return found != map_.end() ? found->second : Mapped{};
    }

    Mapped take(Key key) {
        const std::unique_lock lock(mutex_);
        auto node = map_.extract(key);
        return node ? std::move(node.mapped()) : Mapped{};
    }

    template <class Predicate>
    void erase_if(Predicate predicate) {
        const std::unique_lock lock(mutex_);
        std::erase_if(map_, [&](const auto& entry) { return predicate(entry.second); });
    }

    template <class Visit>
    void for_each(Visit visit) const {
        const std::shared_lock lock(mutex_);
        for (const auto& entry : map_) visit(entry.second);
    }

private:
    mutable std::shared_mutex mutex_;
    std::unordered_map<Key, Mapped> map_;
};

}  // namespace gloam::layer
