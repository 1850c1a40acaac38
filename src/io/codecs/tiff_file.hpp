#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <string>

namespace gloam::codecs {

/// A libtiff handle on bytes in memory, which keeps the library's complaints instead of printing them.
class TiffFile {
public:
    /// `mode` is TIFFOpen's.
    TiffFile(std::string bytes, const char* mode);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return handle_.get(); }

    /// A tag of one value, or `fallback` if the file has none.
    template <class Value>
    Value field(std::uint32_t tag, Value fallback) const {
        TIFFGetField(get(), tag, &fallback);
        return fallback;
    }

    /// Throws if a call failed, or if libtiff has made up for missing data.
    void check(bool succeeded) const;

    /// Finishes writing, and gives up the bytes.
    std::string close();

private:
    static TiffFile& from(void* self) { return *static_cast<TiffFile*>(self); }
    static tmsize_t read(void* self, void* to, tmsize_t size);
    static tmsize_t write(void* self, void* data, tmsize_t size);
    static toff_t seek(void* self, toff_t offset, int origin);
    static int on_error(TIFF*, void* self, const char* module, const char* format, va_list arguments);
    static int on_warning(TIFF*, void* self, const char* module, const char* format, va_list arguments);

    std::string bytes_;
    std::size_t position_ = 0;
    std::string complaint_;
    bool lost_data_ = false;
    std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

}  // namespace gloam::codecs
