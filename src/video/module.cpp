#include "video/file_reader.hpp"
#include "video/file_writer.hpp"

namespace gloam::video {
namespace {

std::unique_ptr<Reader> read(const std::filesystem::path& path) {
    return naming(path, [&] { return std::make_unique<FileReader>(path); });
}

std::unique_ptr<Writer> write(const WriterOptions& options) {
    return naming(options.path, [&] { return std::make_unique<FileWriter>(options); });
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Module* gloam_video_module(const char* version) {
    static constexpr Module module{read, write};
    capture_log();
    return std::string_view(version) == GLOAM_VERSION ? &module : nullptr;
}

}  // namespace gloam::video
