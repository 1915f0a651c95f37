#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/candidates.hpp"
#include "cli/command.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

void declare(CLI::App& app, const Argument& argument) {
  if (is_flag(argument) && argument.value.empty()) {
    app.add_flag(argument.name, argument.help)->disable_flag_override();
    return;
  }
  CLI::Option* option = app.add_option(argument.name, argument.help)->type_name(argument.value);
  option->required(argument.count == Count::one || argument.count == Count::some);
  if (argument.count == Count::any || argument.count == Count::some) {
    option->take_all();
    if (!is_flag(argument)) option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
}

CLI::App& subcommand(CLI::App& parent, const std::string& word) {
  const auto existing = parent.get_subcommands([&](const CLI::App* app) { return app->get_name() == word; });
  return existing.empty() ? *parent.add_subcommand(word) : *existing.front();
}

CLI::App& declare(CLI::App& root, const Command& command) {
  CLI::App* app = &root;
  for (const std::string_view word : split(command.name, ' ')) {
    if (app != &root) {
      const std::string& before = app->get_description();
      app->description(fmt::format("{}{}", before.empty() ? "Subcommands: " : before + ", ", word));
    }
    app->require_subcommand(0, 1);
    app = &subcommand(*app, std::string(word));
  }
  app->description(command.summary)->footer("Example:\n  holmgang " + command.example);
  if (command.hidden) app->group("");
  for (const Argument& argument : command.arguments) declare(*app, argument);
  return *app;
}

CLI::App& chosen(CLI::App& app) {
  return app.get_subcommands().empty() ? app : chosen(*app.get_subcommands().front());
}

std::vector<std::string> subcommand_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* inner : app.get_subcommands({})) {
    if (!inner->get_group().empty()) names.push_back(inner->get_name());
  }
  return names;
}

/// Words that nothing took are the likeliest mistake, so they are reported before anything else.
void refuse_leftovers(CLI::App& root) {
  const CLI::App& app = chosen(root);
  for (const std::string& word : root.remaining(true)) {
    if (word == "--") continue;
    if (word.starts_with('-')) {
      std::vector<std::string> flags;
      for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
      }
      const std::string flag = word.substr(0, word.find('='));
      if (std::ranges::find(flags, flag) != flags.end()) throw InputError(flag + " goes after the command");
      throw InputError(unknown_name("flag", flag, flags));
    }
    if (word == "help") throw InputError("for help, use --help");
    const std::vector<std::string> commands = subcommand_names(app);
    throw InputError(commands.empty() ? "unexpected argument " + in_quotes(word)
                                      : unknown_name("command", word, commands));
  }
}

}  // namespace

int dispatch(const std::vector<Command>& commands, const Registry& registry, int argc,
             const char* const* argv) {
  if (argc > 1 && argv[1] == candidates_request) {
    print_candidates(commands, registry, {argv + 2, argv + argc});
    return 0;
  }
  CLI::App root("Holmgang: a platform for game AI.",
                argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "holmgang");
  root.allow_extras();
  root.set_version_flag("--version", "holmgang " HOLMGANG_VERSION);
  root.get_formatter()->column_width(32);
  std::map<const CLI::App*, const Command*> declared;
  for (const Command& command : commands) declared[&declare(root, command)] = &command;

  try {
    root.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return root.exit(request);
  } catch (const CLI::ParseError& error) {
    refuse_leftovers(root);
    const auto command = declared.find(&chosen(root));
    throw InputError(command == declared.end() ? error.what()
                                               : fmt::format("{}; for example: holmgang {}", error.what(),
                                                             command->second->example));
  }
  refuse_leftovers(root);

  CLI::App& app = chosen(root);
  const auto command = declared.find(&app);
  if (command == declared.end()) {
    fmt::print(stderr, "{}", root.help());
    return 2;
  }
  Invocation invocation{registry, {}, root.get_name(), argv[0]};
  for (const Argument& argument : command->second->arguments) {
    const std::vector<std::string>& values = app.get_option(last_name(argument))->results();
    if (std::ranges::find(values, "") != values.end()) throw InputError(last_name(argument) + " is empty");
    invocation.given[last_name(argument)] = values;
  }
  return command->second->run(invocation);
}

}  // namespace holmgang::cli
