#pragma once

#include <set>
#include <span>
#include <string>

namespace gloam::client {

/// The words of the command line. options.cpp says what each means.
class Options {
public:
    /// Throws the list of words if one is unknown.
    explicit Options(std::span<char*> words);

    bool has(const std::string& word) const;
    void set(const std::string& word, bool present);

private:
    std::set<std::string> words_;
};

}  // namespace gloam::client
