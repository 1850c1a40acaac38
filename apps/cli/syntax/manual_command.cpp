#include "../manual.hpp"
#include "base/text.hpp"
#include "syntax.hpp"

namespace gloam::cli {
namespace {

CommandHelp help_of(const CLI::App& command, const std::string& name) {
    CommandHelp help{name, command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        OptionHelp& entry = help.options.emplace_back(OptionHelp{.help = option->get_description()});
        for (const std::string& letter : option->get_snames()) entry.names.push_back('-' + letter);
        for (const std::string& word : option->get_lnames()) entry.names.push_back("--" + word);
        if (option->get_items_expected_max() == 0) continue;
        // The parser describes a value as TYPE, TYPE:CHECK or TYPE:{CHOICE,CHOICE}.
        const std::string type =
            option->get_option_text().empty() ? option->get_type_name() : option->get_option_text();
        entry.value = entry.names.empty() && type == "TEXT" ? option->get_name() : type.substr(0, type.find(':'));
        if (const std::size_t brace = type.find(":{"); brace != std::string::npos)
            entry.choices = split(type.substr(brace + 2, type.find('}') - brace - 2), ',');
    }
    for (const CLI::App* child : command.get_subcommands({}))
        help.commands.push_back(help_of(*child, name + ' ' + child->get_name()));
    return help;
}

}  // namespace

void add_manual(CLI::App& app) {
    CLI::App& command = *app.add_subcommand("manual", "Print the man page, or completion for a shell");
    const auto print = [&app](const std::string& format) { print_manual(help_of(app, "gloam"), format); };
    command.add_option_function<std::string>("format", print, "What to print")
        ->required()
        ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}));
}

}  // namespace gloam::cli
