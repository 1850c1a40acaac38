// A stand-in for a game. Its arguments are the words of options.cpp. It draws only when standard input says so, and
// answers each line with one that starts with "ok":
//
//   draw FRAMES          in every window
//   read WINDOW FILE     draws until a frame comes back, and writes it as drawn and as presented; answers its size
//   resize WIDTH HEIGHT
//   set WORD 0|1         changes an option that affects only drawing
//   close WINDOW         with its device, if no other window uses that
//   focus WINDOW
//   grab WINDOW          holds the mouse
//   input                answers the counts of motion, raw motion, button and key events so far
//   time FRAMES          answers the median microseconds of this thread to record, submit and present a frame
//   exit STATUS

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "base/error.hpp"
#include "layer/client/window.hpp"
#include "layer/shim/state.hpp"

namespace gloam::client {
namespace {

double thread_microseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * now.tv_sec + 1e-3 * now.tv_nsec;
}

template <class Value = int>
Value next(std::istream& words) {
    Value value{};
    if (!(words >> value)) fail("a command lacks an argument");
    return value;
}

class Client {
public:
    explicit Client(Options options) : options_(std::move(options)) {
        const int top = options_.has("aside") ? 300 : 0;
        const int count = options_.has("two_windows") || options_.has("two_devices") ? 2 : 1;
        for (int i = 0; i < count; ++i) {
            if (i == 0 || options_.has("two_devices")) contexts_.push_back(std::make_unique<Context>(options_));
            windows_[i] = std::make_unique<Window>(desktop_, *contexts_.back(), options_, 400 * i, top);
        }
        desktop_.focus(windows_[0]->id());
    }

    std::string obey(const std::string& command, std::istream& words) {
        if (command == "read") {
            Window& window = *windows_.at(next(words));
            return read(window, next<std::string>(words));
        }
        if (command == "time") return median_time(next(words));
        if (command == "input") {
            const InputCounts counts = desktop_.input();
            return fmt::format("{} {} {} {}", counts.motion, counts.raw_motion, counts.buttons, counts.keys);
        }
        if (command == "draw") {
            for (int frames = next(words); frames > 0; --frames) draw();
        } else if (command == "resize") {
            const Extent size{next(words), next(words)};
            for (const auto& [number, window] : windows_) window->resize(size);
        } else if (command == "set") {
            const auto word = next<std::string>(words);
            options_.set(word, next(words) != 0);
        } else if (command == "close") {
            windows_.erase(next(words));
            std::erase_if(contexts_, [&](const auto& context) { return windows_of(*context).empty(); });
        } else if (command == "focus") {
            desktop_.focus(windows_.at(next(words))->id());
        } else if (command == "grab") {
            desktop_.grab(windows_.at(next(words))->id());
        } else {
            fail("there is no command '{}'", command);
        }
        return "";
    }

private:
    std::vector<Window*> windows_of(const Context& context) const {
        std::vector<Window*> found;
        for (const auto& [number, window] : windows_) {
            if (&window->context() == &context) found.push_back(window.get());
        }
        return found;
    }

    /// Returns the microseconds that recording, submitting and presenting took.
    double draw() {
        for (const auto& [number, window] : windows_) window->acquire();
        const double start = thread_microseconds();
        for (const auto& context : contexts_) submit_and_present(*context);
        return thread_microseconds() - start;
    }

    void submit_and_present(const Context& context) {
        std::vector<VkSwapchainKHR> swapchains;
        std::vector<std::uint32_t> images;
        std::vector<VkSemaphore> semaphores;
        for (Window* window : windows_of(context)) {
            const Window::Submitted frame = window->submit();
            swapchains.push_back(frame.swapchain);
            images.push_back(frame.image);
            semaphores.push_back(frame.finished);
        }
        const shim::UnknownStructure unknown;
        const auto count = static_cast<std::uint32_t>(images.size());
        std::vector results(count, VK_ERROR_UNKNOWN);
        const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                    .pNext = options_.has("unknown") ? &unknown : nullptr,
                                    .waitSemaphoreCount = count,
                                    .pWaitSemaphores = semaphores.data(),
                                    .swapchainCount = count,
                                    .pSwapchains = swapchains.data(),
                                    .pImageIndices = images.data(),
                                    .pResults = results.data()};
        check(vkQueuePresentKHR(context.present_queue, &info), "presenting");
        for (const VkResult result : results) check(result, "presenting to a window");
    }

    std::string read(Window& window, const std::string& path) {
        window.start_readback();
        std::optional<Readback> frame;
        while (!(frame = window.finish_readback())) draw();
        std::ofstream file(path, std::ios::binary);
        for (const Image* image : {&frame->drawn, &frame->presented}) {
            file.write(reinterpret_cast<const char*>(image->bytes().data()), std::ssize(image->bytes()));
        }
        if (!file.flush()) fail("cannot write {}", path);
        return fmt::format("{} {}", frame->drawn.size().width, frame->drawn.size().height);
    }

    std::string median_time(int frames) {
        std::vector<double> times(std::max(frames, 1));
        std::ranges::generate(times, [&] { return draw(); });
        std::ranges::sort(times);
        return fmt::format("{:.0f}", times[times.size() / 2]);
    }

    Options options_;
    Desktop desktop_;
    std::vector<std::unique_ptr<Context>> contexts_;
    std::map<int, std::unique_ptr<Window>> windows_;
};

int run(std::span<char*> arguments) {
    Client client{Options(arguments)};
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        const auto command = next<std::string>(words);
        if (command == "exit") return next(words);
        const std::string answer = client.obey(command, words);
        std::cout << "ok " << answer << '\n' << std::flush;
    }
    return 0;
}

}  // namespace
}  // namespace gloam::client

int main(int count, char** arguments) {
    try {
        return gloam::client::run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::cerr << "client: " << error.what() << '\n';
        return 1;
    }
}
