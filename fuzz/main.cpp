// libFuzzer's entry points. GLOAM_FUZZ names the parser; without it, the names are printed.

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/file.hpp"
#include "parsers.hpp"

namespace {

const gloam::fuzz::Parser& chosen() {
    const auto all = gloam::fuzz::parsers();
    const char* name = std::getenv("GLOAM_FUZZ");
    const auto found = std::ranges::find(all, name != nullptr ? name : "", &gloam::fuzz::Parser::name);
    if (found != all.end()) return *found;
    for (const auto& parser : all) fmt::print("{}\n", parser.name);
    std::exit(name != nullptr ? 2 : 0);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    for (int number = 0; const std::string& seed : chosen().seeds(chosen().name))
        gloam::write_file(fmt::format("corpus/seed{}", number++), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosen().error_for({bytes, size}, ".");
    return 0;
}
// NOLINTEND(readability-identifier-naming)
