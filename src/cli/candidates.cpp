#include "cli/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "cli/options.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/replay.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/tasks.hpp"
#include "hosting/team_count.hpp"
#include "world/import/import.hpp"

namespace holmgang::cli {
namespace {

const Argument* flag_named(const Command& command, std::string_view word) {
  for (const Argument& argument : command.arguments) {
    const std::vector<std::string_view> names = split(argument.name, ',');
    if (is_flag(argument) && std::ranges::find(names, word) != names.end()) return &argument;
  }
  return nullptr;
}

class Completer {
 public:
  Completer(const Registry& registry, std::string word) : registry_(registry), word_(std::move(word)) {}

  /// Throws InputError if the words name an unknown game, agent or generator.
  void follow(const std::vector<Command>& commands, std::span<const std::string> words) {
    for (const Command& command : commands) {
      const std::vector<std::string_view> name = split(command.name, ' ');
      const auto [unread, missing] = std::ranges::mismatch(words, name);
      if (missing == name.end()) {
        follow(command, {unread, words.end()});
      } else if (unread == words.end() && !command.hidden) {
        offer(*missing);
      }
    }
    if (words.empty() && word_.starts_with('-')) offer_each({"--help", "--version"});
  }

  void print() const {
    fmt::print("{}\n", files_ ? "files" : "words");
    for (const std::string& candidate : candidates_) fmt::print("{}\n", candidate);
  }

 private:
  void follow(const Command& command, std::span<const std::string> words) {
    const auto end = command.arguments.end();
    auto positional = std::ranges::find_if_not(command.arguments, is_flag);
    const Argument* awaited = nullptr;
    for (const std::string& word : words) {
      if (awaited != nullptr) {
        given_[std::exchange(awaited, nullptr)->name] = word;
      } else if (word.starts_with('-')) {
        const std::size_t equals = word.find('=');
        const Argument* flag = flag_named(command, word.substr(0, equals));
        if (flag == nullptr || flag->value.empty()) continue;
        if (equals == std::string::npos) awaited = flag;
        if (equals != std::string::npos) given_[flag->name] = word.substr(equals + 1);
      } else if (positional != end) {
        given_.emplace(positional->name, word);
        if (positional->count == Count::one || positional->count == Count::optional)
          positional = std::find_if_not(positional + 1, end, is_flag);
      }
    }

    if (awaited != nullptr) {
      offer_value(*awaited);
    } else if (!word_.starts_with('-') && positional != end) {
      offer_value(*positional);
    } else {
      offer_flags(command);
    }
  }

  /// Or after `--flag=`, its values.
  void offer_flags(const Command& command) {
    if (const std::optional<std::string> name = pass('=')) {
      if (const Argument* flag = flag_named(command, *name)) offer_value(*flag);
      return;
    }
    offer("--help");
    for (const Argument& argument : command.arguments) {
      if (is_flag(argument)) offer(last_name(argument));
    }
  }

  void offer_value(const Argument& argument) {
    const std::string& kind = is_flag(argument) ? argument.value : argument.name;
    if (!argument.choices.empty()) {
      offer_each(argument.choices);
    } else if (kind == "GAME") {
      offer_games();
    } else if (kind == "AGENT" || kind == "OPPONENT" || kind == "NEW" || kind == "OLD") {
      offer_agent();
    } else if (kind == "N=AGENT") {
      if (pass('=')) offer_agent();
    } else if (kind.ends_with("GENERATOR")) {
      offer_generators();
      files_ = kind.starts_with("FILE");
    } else if (kind == "CASE") {
      for (const Benchmark& benchmark : registry_.benchmarks()) offer(benchmark.name);
    } else if (kind == "TEAM") {
      const Instance rules = game().rules_with({});
      offer_each(game().layout(rules.ref().data, fewest_teams(game(), rules)).teams);
    } else if (argument.name == "NAME") {
      offer_describable();
    } else if (argument.name == "--task") {
      offer_tasks(given_.contains("GAME") ? game() : registry_.game(given_["NAME"]));
    } else if (argument.name == "--set") {
      offer_settings();
    } else if (argument.name == "--option") {
      offer_fields(*game().seat_options);
    } else if (argument.name == "--tune") {
      if (word_.starts_with(map_prefix)) return offer_settings();
      offer_fields(*game().rules);
      offer_parameters(std::string(split(given_["AGENT"], ':').front()));
    } else {
      files_ = !is_flag(argument) || kind.starts_with("FILE") || kind == "DIR" || kind == "PATH";
    }
  }

  void offer_games() {
    for (const GameEntry& entry : registry_.games()) offer(entry.name);
  }

  void offer_generators() {
    for (const MapGenerator& generator : registry_.generators()) offer(generator.name());
  }

  /// Without their game, unless the word has it.
  void offer_tasks(const GameEntry& entry) {
    const bool has_game = word_.find('/') != std::string::npos;
    for (const std::string& name : task_names(entry))
      offer(has_game ? name : name.substr(entry.name.size() + 1));
  }

  void offer_describable() {
    if (const std::optional<std::string> name = pass('/')) {
      for (const AgentEntry& agent : registry_.game(*name).agents) offer(agent.name);
      offer_tasks(registry_.game(*name));
      return;
    }
    offer_games();
    offer_generators();
  }

  /// [LABEL=]NAME[:key=value,...], or a file.
  void offer_agent() {
    if (word_.find('=') < word_.find(':')) pass('=');
    if (const std::optional<std::string> name = pass(':')) {
      while (pass(',')) {
      }
      offer_parameters(*name);
      return;
    }
    files_ = true;
    for (const AgentEntry& agent : game().agents) offer(agent.name);
  }

  void offer_parameters(const std::string& agent) {
    offer_fields(*game().seat_options);
    offer_fields(*game().agent(agent).create()->parameters().type);
  }

  void offer_settings() {
    if (given_.contains("HEIGHTMAP")) {
      offer_fields(type_of<ImportParameters>());
    } else if (given_.contains("GENERATOR")) {
      offer_fields(registry_.generator(given_["GENERATOR"]).parameters());
    } else if (given_.contains("NAME") && !given_.contains("GAME")) {
      offer_fields(*registry_.game(given_["NAME"]).rules);
    } else {
      offer_fields(*game().rules);
      const std::string map = given_.contains("--map") ? given_["--map"] : game().default_map;
      offer_fields(registry_.generator(map).parameters(), map_prefix);
    }
  }

  /// Each key, and after a key's `=` its values, if they can be listed.
  void offer_fields(const Type& record, std::string_view prefix = "") {
    for (const Field& field : record.fields) {
      const std::string key = fmt::format("{}{}=", prefix, field.name);
      if (!word_.starts_with(key)) {
        offer(key);
        continue;
      }
      const Type& type = field.type->kind == Kind::optional ? *field.type->members.front() : *field.type;
      if (type.kind == Kind::boolean) offer_each({key + "false", key + "true"});
      for (const std::string& name : type.names) offer(key + name);
    }
  }

  const GameEntry& game() {
    if (given_.contains("FILE") && is_file(given_["FILE"]))
      return registry_.game(Replay::load(given_["FILE"]).config().game);
    return registry_.game(given_.contains("CASE") ? registry_.benchmark(given_["CASE"]).plan.game
                                                  : given_["GAME"]);
  }

  /// Leaves the word as it is up to the first `mark`, if it has one, and returns what stood before that.
  std::optional<std::string> pass(char mark) {
    const std::size_t at = word_.find(mark);
    if (at == std::string::npos) return std::nullopt;
    std::string before = word_.substr(0, at);
    passed_ += before + mark;
    word_.erase(0, at + 1);
    return before;
  }

  void offer(std::string_view text) {
    if (text.starts_with(word_)) candidates_.insert(passed_ + std::string(text));
  }

  void offer_each(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) offer(text);
  }

  const Registry& registry_;
  std::string passed_, word_;
  std::map<std::string, std::string> given_;  ///< A flag's last value, and a positional argument's first.
  std::set<std::string> candidates_;
  bool files_ = false;
};

}  // namespace

void print_candidates(const std::vector<Command>& commands, const Registry& registry,
                      std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  Completer completer(registry, words.back());
  try {
    completer.follow(commands, std::span(words).first(words.size() - 1));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): what was offered until then still holds.
  }
  completer.print();
}

}  // namespace holmgang::cli
