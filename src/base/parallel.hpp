#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace gloam {

/// Calls `visit` for each index below `count`, on all cores and in no fixed order. If a call throws, the rest are
/// skipped and the exception comes out here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& visit, std::size_t max_threads = SIZE_MAX);

}  // namespace gloam
