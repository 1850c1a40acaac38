#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/embedded.hpp"

namespace gloam {

/// A name in GLSL source. `params.radius` is one use, with `member` set.
struct NameUse {
    std::string_view name;
    std::string_view member;
    bool is_call = false;
};

/// One top-level function, struct, variable or directive. Each further name that it declares follows it, without text.
struct Declaration {
    std::string_view name;
    std::string_view text;
    int line = 0;
    bool is_function = false;
    std::string_view return_type;
    std::vector<std::string_view> arguments;
    std::vector<NameUse> uses;  ///< views into `text`, in order
    int token_count = 0;

    /// The text, with each use that `replacement` answers for replaced, member and all.
    std::string rewritten(const std::function<std::optional<std::string>(const NameUse&)>& replacement) const;
};

/// The GLSL text that `options.KEY` stands for.
using Options = std::map<std::string, std::string, std::less<>>;

/// A GLSL file cut into its declarations, so that a shader can take only those that it needs, and take them twice
/// under other names. It views the file's text, which must outlive it.
class GlslModule {
public:
    /// `user_text` owns the text of a user's file. Such a file is taken whole, so that its #if lines work, and what
    /// could not be joined to other files is refused with its line.
    explicit GlslModule(EmbeddedFile file, std::shared_ptr<const void> user_text = {});

    bool is_users() const { return user_text_ != nullptr; }
    std::string_view name() const { return file_.name; }
    std::string_view text() const { return file_.text; }
    const std::vector<Declaration>& declarations() const { return declarations_; }
    /// The function of this name. Throws if there is none.
    const Declaration& function(std::string_view name) const;
    /// `text`, marked so that the compiler's messages name the declaration's file and line.
    std::string with_place(const Declaration& declaration, std::string_view text) const;

    /// The declarations that `roots` lead to, in the file's order. `resolve` may redirect a use to another name.
    std::vector<const Declaration*> reachable(std::vector<NameUse> roots,
                                              const std::function<NameUse(const NameUse&)>& resolve = {}) const;

private:
    EmbeddedFile file_;
    std::shared_ptr<const void> user_text_;
    std::vector<Declaration> declarations_;
};

/// A GLSL file of this folder.
EmbeddedFile graph_shader(std::string_view name);

}  // namespace gloam
