#pragma once

// What the layer asks of `gloam run`. A request is its name and its arguments; a reply is "ok" and its results, or
// "error" and a message for the user.

#include <cstring>

#include "base/error.hpp"
#include "base/image.hpp"
#include "color/encoding.hpp"
#include "color/lut.hpp"

namespace gloam::link {

inline constexpr const char* socket_variable = "GLOAM_SOCKET";
inline constexpr const char* no_depth_variable = "GLOAM_NO_DEPTH";
inline constexpr const char* encoding_variable = "GLOAM_ENCODING";
inline constexpr const char* verbose_variable = "GLOAM_VERBOSE";

namespace request {

inline constexpr const char* hello = "hello";                  ///< version, game -> settings, their path, --look
inline constexpr const char* save_settings = "save settings";  ///< text
inline constexpr const char* look = "look";                    ///< name -> TOML, its path, notes...
inline constexpr const char* read_effect = "read effect";      ///< path of a .glsl that the look names -> its text
inline constexpr const char* stamp = "stamp";                  ///< name -> text that changes with the look's files
inline constexpr const char* list_looks = "list looks";        ///< current name -> names...
inline constexpr const char* save_look = "save look";          ///< current name, new title or "", TOML -> its name
inline constexpr const char* compile = "compile";              ///< GLSL -> SPIR-V
inline constexpr const char* load_image = "load image";        ///< path -> ImageHeader, pixels
inline constexpr const char* load_lut = "load lut";            ///< path -> its curves, its cube
inline constexpr const char* fetch = "fetch";                  ///< key -> bytes
inline constexpr const char* store = "store";                  ///< key, bytes
inline constexpr const char* screenshot = "screenshot";  ///< folder, extension, ImageHeader, pixels, depth -> path

}  // namespace request

struct ImageHeader {
    Extent size;
    PixelFormat format = PixelFormat::Rgba8;
    Encoding encoding;
};

inline std::string to_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string to_text(const ImageHeader& header) {
    return to_text(std::as_bytes(std::span(&header, 1)));
}

inline void from_text(const std::string& text, std::span<std::byte> bytes) {
    if (text.size() != bytes.size()) fail("a message between the layer and gloam run has the wrong size");
    std::memcpy(bytes.data(), text.data(), text.size());
}

inline ImageHeader header_from(const std::string& text) {
    ImageHeader header;
    from_text(text, std::as_writable_bytes(std::span(&header, 1)));
    return header;
}

inline Image image_from(const std::string& pixels, Extent size, PixelFormat format) {
    Image image(size, format);
    from_text(pixels, image.bytes());
    return image;
}

/// As rows of three floats: the size, the two ends of the range, and the entries.
inline std::string to_text(LutTable table) {
    table.entries.insert(table.entries.begin(), {glm::vec3(static_cast<float>(table.size)), table.low, table.high});
    return to_text(std::as_bytes(std::span(table.entries)));
}

inline LutTable table_from(const std::string& text) {
    std::vector<glm::vec3> rows(text.size() / sizeof(glm::vec3));
    from_text(text, std::as_writable_bytes(std::span(rows)));
    return {static_cast<int>(rows.at(0).x), rows.at(1), rows.at(2), {rows.begin() + 3, rows.end()}};
}

}  // namespace gloam::link
