#include "manual.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "host/look_file.hpp"

namespace gloam::cli {
namespace {

using Words = std::vector<std::string>;

std::vector<const CommandHelp*> with_all_below(const CommandHelp& command) {
    std::vector<const CommandHelp*> all = {&command};
    for (const CommandHelp& child : command.commands) std::ranges::copy(with_all_below(child), std::back_inserter(all));
    return all;
}

std::string last_word(const CommandHelp& command) {
    return split(command.name, ' ').back();
}

/// Puts `escape` before each of the `special` letters.
std::string escaped(std::string_view text, std::string_view special, char escape = '\\') {
    std::string result;
    for (const char letter : text) {
        if (special.contains(letter)) result += escape;
        result += letter;
    }
    return result;
}

/// The words that the option's value may be. Without choices, it may also be a file.
Words values_of(const OptionHelp& option) {
    return option.value == "LOOK" ? shipped_look_names() : option.choices;
}

void print_man(const CommandHelp& program) {
    const auto text = [](std::string_view plain) { return "\\&" + escaped(plain, "\\-"); };
    fmt::print(
        ".TH GLOAM 1 \"\" \"gloam {}\" \"User Commands\"\n.SH NAME\ngloam \\- real-time HDR post-processing\n"
        ".SH SYNOPSIS\n.B gloam\n.I COMMAND\n.RI [ OPTIONS ]\n.SH DESCRIPTION\n{}\n",
        GLOAM_VERSION, text(program.help));
    for (const CommandHelp* command : with_all_below(program)) {
        if (command != &program) fmt::print(".SS \"{}\"\n{}\n", command->name, text(command->help));
        for (const OptionHelp& option : command->options) {
            const std::string value = option.choices.empty() ? option.value : joined(option.choices, "|");
            fmt::print(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", text(joined(option.names, ", ")),
                       option.names.empty() ? "" : " ", text(value), text(option.help));
        }
        if (command == &program) fmt::print(".SH COMMANDS\n");
    }
    fmt::print(
        ".SH EXIT STATUS\n0 when done, 1 for bad input or a failed run, and 2 for wrong usage.\n"
        ".SH SEE ALSO\nThe manual is in\n.I share/doc/gloam\nunder gloam's prefix.\n");
}

void print_bash(const CommandHelp& program) {
    Words names;
    std::string cases;
    std::string defaults;
    for (const CommandHelp* command : with_all_below(program)) {
        names.push_back(fmt::format("'{}'", command->name));
        Words flags;
        Words others;
        for (const CommandHelp& child : command->commands) others.push_back(last_word(child));
        for (const OptionHelp& option : command->options) {
            std::ranges::copy(option.names, std::back_inserter(flags));
            if (option.names.empty()) std::ranges::copy(values_of(option), std::back_inserter(others));
            for (const std::string& name : option.value.empty() ? Words() : option.names)
                cases += fmt::format("        '{}/{} '*) words='{}' ;;\n", command->name, name,
                                     joined(values_of(option), " "));
        }
        defaults += fmt::format("        '{0}/'*' -') words='{1}' ;;\n        '{0}/'*) words='{2}' ;;\n", command->name,
                                joined(flags, " "), joined(others, " "));
    }
    // Where no word fits, bash completes a file's name.
    fmt::print(R"(_gloam() {{
    local command=gloam word words
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $word" in {}) command+=" $word" ;; esac
    done
    case "$command/$3 ${{2:0:1}}" in
{}{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _gloam gloam
)",
               joined(names, " | "), cases, defaults);
}

void print_zsh(const CommandHelp& program) {
    const auto function = [](std::string name) {
        std::ranges::replace(name, ' ', '_');
        return '_' + name;
    };
    const auto quoted = [](std::string_view text) { return fmt::format("\"{}\"", escaped(text, "\"$`\\")); };
    fmt::print("#compdef gloam\n");
    for (const CommandHelp* command : with_all_below(program)) {
        fmt::print("{}() {{\n    local line state\n    _arguments -S", function(command->name));
        for (const OptionHelp& option : command->options) {
            const std::string words = '(' + joined(values_of(option), " ") + ')';
            const std::string action = !option.choices.empty() ? words
                                       : option.value == "LOOK"
                                           ? fmt::format("{{_alternative 'looks:look:{}' files:file:_files}}", words)
                                           : "_files";
            const std::string value =
                option.value.empty() ? "" : fmt::format(":{}:{}", escaped(option.value, ":"), action);
            for (const std::string& name : option.names)
                fmt::print(" \\\n        {}",
                           quoted(fmt::format("*{}[{}]{}", name, escaped(option.help, "[]\\"), value)));
        }
        if (command->commands.empty()) {
            fmt::print(" '*:file:_files'\n}}\n");
            continue;
        }
        Words entries;
        for (const CommandHelp& child : command->commands)
            entries.push_back(quoted(last_word(child) + ':' + child.help));
        fmt::print(
            " '1: :->command' '*:: :->rest'\n    local commands=({})\n    case $state in\n"
            "        command) _describe command commands ;;\n        rest) _call_function - {}_$line[1] ;;\n    "
            "esac\n}}\n",
            joined(entries, " "), function(command->name));
    }
    fmt::print("_gloam \"$@\"\n");
}

void print_fish(const CommandHelp& program) {
    const auto quoted = [](std::string_view text) { return fmt::format("'{}'", escaped(text, "'\\")); };
    for (const CommandHelp* command : with_all_below(program)) {
        Words conditions;
        Words children;
        for (const std::string& word : split(command->name, ' '))
            conditions.push_back("__fish_seen_subcommand_from " + word);
        conditions.erase(conditions.begin());
        for (const CommandHelp& child : command->commands) children.push_back(last_word(child));
        if (!children.empty()) conditions.push_back("not __fish_seen_subcommand_from " + joined(children, " "));
        const std::string start = "complete -c gloam -n " + quoted(joined(conditions, "; and "));
        for (const CommandHelp& child : command->commands)
            fmt::print("{} -f -a {} -d {}\n", start, last_word(child), quoted(child.help));
        for (const OptionHelp& option : command->options) {
            std::string line = start;
            for (const std::string& name : option.names)
                line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            if (!option.value.empty() && !option.names.empty()) line += option.choices.empty() ? " -r" : " -x";
            if (!values_of(option).empty()) line += " -a " + quoted(joined(values_of(option), " "));
            if (line != start) fmt::print("{} -d {}\n", line, quoted(option.help));
        }
    }
}

}  // namespace

void print_manual(const CommandHelp& program, const std::string& format) {
    (format == "man" ? print_man : format == "bash" ? print_bash : format == "zsh" ? print_zsh : print_fish)(program);
}

}  // namespace gloam::cli
