#pragma once

#include <filesystem>
#include <functional>

#include "look/effect.hpp"
#include "look/toml_values.hpp"

namespace gloam {

/// Reads a TOML file that has a `format` number, and puts the file and line before any error.
class TomlReader {
public:
    explicit TomlReader(std::filesystem::path origin) : origin_(std::move(origin)) {}

    /// `what` is the kind of file, and `format` the newest that `read_root` knows.
    void read(std::string_view text, std::string_view what, int format,
              const std::function<void(const toml::table&)>& read_root);

    /// Sets the key of `record` from `node`, or if that is a table, its keys as "key.inner".
    void read_key(Effect& record, const std::string& key, const toml::node& node);

    std::string place() const;
    void move_to(const toml::node& node) { line_ = node.source().begin.line; }

private:
    void read_format(const toml::table& root, std::string_view what, int newest);

    std::filesystem::path origin_;
    unsigned line_ = 1;
};

/// Throws unless `node` was written as [[name]].
const toml::array& tables_of(const toml::node& node, std::string_view name);

}  // namespace gloam
