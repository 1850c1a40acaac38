#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string_view>

#include "base/image.hpp"

/// What the codecs share for handling raw memory and C libraries.
namespace gloam::codecs {

/// Owns a C library's handle.
template <class Handle, class Result>
auto owned(Handle* handle, Result (*release)(Handle*)) {
    if (!handle) throw std::bad_alloc();
    return std::unique_ptr<Handle, Result (*)(Handle*)>(handle, release);
}

/// The unsigned number that up to four bytes spell.
std::uint32_t big_endian(std::string_view bytes);
std::uint32_t little_endian(std::string_view bytes);

/// A size from a file's header. Throws if a side is not within 1..max_image_side.
Extent checked_extent(std::int64_t width, std::int64_t height);

/// Of a picture with more pixels than this, a decoder tries the last ones before it takes the memory for all.
inline constexpr std::size_t trusted_area = 1 << 23;

/// Copies `count` items of `size` bytes, each one to four samples. Steps are in bytes, and may be zero or negative.
void copy_strided(const void* from, std::ptrdiff_t from_step, void* to, std::ptrdiff_t to_step, std::size_t count,
                  int size);

/// One row of an RGBA image, with or without its alpha.
void pack_row(const Image& image, int y, bool with_alpha, void* to);

/// Sets an RGBA image's alpha to 1.
void make_opaque(Image& image);

/// Copies an RGBA image's red to its green and blue.
void spread_gray(Image& image);

}  // namespace gloam::codecs
