#pragma once

#include <filesystem>

namespace gloam {

/// A file that is written beside its target, and takes its place only when complete. Otherwise it is removed.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path path);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Where to write.
    const std::filesystem::path& temporary() const { return temporary_; }
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path temporary_;
};

}  // namespace gloam
