#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace gloam {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& visit, std::size_t max_threads) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) visit(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    const auto threads = std::min<std::size_t>({std::thread::hardware_concurrency(), count, max_threads});
    while (helpers.size() + 1 < threads) helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace gloam
