#include "io/codecs/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/error.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

std::string formatted(const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    const std::string_view message = text.data();
    return std::string(message.substr(message.starts_with(": ") ? 2 : 0));  // after the file's name, which is empty
}

}  // namespace

TiffFile::TiffFile(std::string bytes, const char* mode) : bytes_(std::move(bytes)) {
    const auto options = owned(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    const auto on_close = [](void*) { return 0; };
    const auto size = [](void* self) -> toff_t { return from(self).bytes_.size(); };
    handle_.reset(
        TIFFClientOpenExt("", mode, this, read, write, seek, on_close, size, nullptr, nullptr, options.get()));
    check(handle_ != nullptr);
}

void TiffFile::check(bool succeeded) const {
    if (succeeded && !lost_data_) return;
    fail("the TIFF is truncated, damaged or unsupported{}{}", complaint_.empty() ? "" : ": ", complaint_);
}

std::string TiffFile::close() {
    check(TIFFFlush(get()) == 1);
    handle_.reset();
    return std::move(bytes_);
}

tmsize_t TiffFile::read(void* self, void* to, tmsize_t size) {
    TiffFile& file = from(self);
    if (file.position_ >= file.bytes_.size()) return 0;
    const std::size_t copied = file.bytes_.copy(static_cast<char*>(to), size, file.position_);
    file.position_ += copied;
    return static_cast<tmsize_t>(copied);
}

tmsize_t TiffFile::write(void* self, void* data, tmsize_t size) {
    TiffFile& file = from(self);
    file.bytes_.resize(std::max(file.bytes_.size(), file.position_));
    file.bytes_.replace(file.position_, size, static_cast<const char*>(data), size);
    file.position_ += size;
    return size;
}

toff_t TiffFile::seek(void* self, toff_t offset, int origin) {
    TiffFile& file = from(self);
    if (origin == SEEK_CUR) offset += file.position_;
    if (origin == SEEK_END) offset += file.bytes_.size();
    return file.position_ = offset;
}

int TiffFile::on_error(TIFF*, void* self, const char*, const char* format, va_list arguments) {
    if (from(self).complaint_.empty()) from(self).complaint_ = formatted(format, arguments);
    return 1;
}

int TiffFile::on_warning(TIFF*, void* self, const char*, const char* format, va_list arguments) {
    // Most warnings are about private tags. These mean a tag cut off, or JPEG or fax pixels filled in.
    const std::string warning = formatted(format, arguments);
    for (const char* sign : {"IO error", "Premature", "Corrupt", "Line length mismatch"}) {
        if (!warning.contains(sign)) continue;
        from(self).complaint_ = warning;
        from(self).lost_data_ = true;
    }
    return 1;
}

}  // namespace gloam::codecs
