#pragma once

// Compiled once for the whole program. Each file still includes what it uses.

#include <fmt/core.h>
#include <imgui.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <ranges>
#include <thread>
#include <variant>
