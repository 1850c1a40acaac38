#include "base/text_file.hpp"

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam {

std::string read_text(const std::filesystem::path& path) {
    constexpr std::uintmax_t max_mebibytes = 2;
    require_file(path);
    if (file_size(path) > max_mebibytes << 20)
        fail("{}: a file of this kind can be {} MiB at most", path.string(), max_mebibytes);
    std::string text = read_file(path);
    if (text.contains('\0')) fail("{}: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", path.string());
    return text;
}

std::string with_plain_lines(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
    }
    return plain;
}

}  // namespace gloam
