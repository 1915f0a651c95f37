#include "lab/roster/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "holmgang/hosting.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/manifest.hpp"
#include "lab/roster/mentions.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

/// Links stay as they are: `latest.py` is one agent wherever it points.
fs::path absolute_place(const fs::path& path) {
  const fs::path named = whole_path(path);
  return named.filename() == manifest_name ? named.parent_path() : named;
}

std::string with_absolute_files(std::string_view line) {
  std::string absolute(command_prefix);
  for (const std::string& word : CommandLine(line).words) {
    absolute += shell_quoted(is_file(word) ? absolute_place(word).string() : word) + ' ';
  }
  return std::string(trimmed(absolute));
}

/// Adds "alice/bot", "class/alice/bot" and so on for a file, and "alice", "class/alice" for a folder.
void add_names_by_place(Entrant& entrant, fs::path place, std::string_view parameters) {
  fs::path name = fs::is_directory(place) ? place.filename() : place.stem();
  const std::string whole = place.string();
  for (; place.has_relative_path(); name = place.filename() / name) {
    if (const std::string text = name.string().append(parameters); text != entrant.names.front())
      entrant.names.push_back(text);
    place = place.parent_path();
  }
  entrant.names.push_back(whole + std::string(parameters));
}

Entrant parse_entrant(const GameEntry& game, std::string_view text) {
  Entrant entrant{parse_agent(game, text)};
  const AgentSpec& spec = entrant.spec;
  entrant.names = {spec.name.empty() ? spec.agent : spec.name};
  const bool is_a_path = text.find('/') != std::string_view::npos && is_present(text);
  const std::size_t mark = is_a_path ? std::string_view::npos : text.find_first_of("=:");
  if (mark != std::string_view::npos && text[mark] == '=') {
    entrant = parse_entrant(game, text.substr(mark + 1));
    entrant.names = {std::string(trimmed(text.substr(0, mark)))};
    entrant.source = entrant.names.front() + "=" + entrant.source;
    entrant.named_by_user = true;
  } else if (text.starts_with(command_prefix)) {
    entrant.source = with_absolute_files(text.substr(command_prefix.size()));
    // The usual name is the end of the line, which long lines may have in common.
    entrant.names.emplace_back(trimmed(text.substr(command_prefix.size())));
  } else if (const std::string_view word = trimmed(text.substr(0, mark)); word == spec.agent) {
    entrant.source = text;
  } else {
    const std::string_view parameters = text.substr(std::min(mark, text.size()));
    entrant.source = absolute_place(word).string().append(parameters);
    add_names_by_place(entrant, absolute_place(word), parameters);
    const fs::path typed = fs::path(word).lexically_normal();
    if (typed.has_parent_path() && has_usual_name(typed) && entrant.names.size() > 2 &&
        entrant.names.front() == typed.stem().string().append(parameters))
      entrant.names.erase(entrant.names.begin());
    // No program or mixed team may pose as a baseline, even one that does not play.
    if (spec.agent.empty() && game.has_agent(entrant.names.front()))
      entrant.names.erase(entrant.names.begin());
  }
  for (std::string& name : entrant.names) name = normalised(without_controls(name));
  return entrant;
}

bool has_vanished(const std::string& source) {
  return source.starts_with('/') && !is_present(source) && !is_present(source.substr(0, source.find(':')));
}

class NameGiver {
 public:
  NameGiver(std::vector<Entrant>& entrants, const std::vector<KnownName>& known) : known_(known) {
    for (const KnownName& old : known) spellings_.emplace(normalised(old.name), old.name);
    for (Entrant& entrant : entrants) {
      waiting_.push_back(&entrant);
      for (std::string& name : entrant.names) name = spelling_of(name);
      for (const std::string& name : entrant.names) suited_[name].insert(entrant.names.back());
    }
    std::ranges::sort(waiting_, {}, &Entrant::source);
  }

  void name_all() {
    give_where([](const Entrant& entrant) { return entrant.named_by_user ? entrant.names.front() : ""; });
    recognise([](const Entrant& entrant, const KnownName& old) { return entrant.source == old.source; });
    // Then those that were moved or copied, by their longer names first.
    for (const bool must_be_unchanged : {true, false}) {
      for (const std::size_t shortest : {1U, 0U}) {
        recognise([&](const Entrant& entrant, const KnownName& old) {
          const auto longer = entrant.names.begin() + static_cast<std::ptrdiff_t>(shortest);
          // Two students may hand in the same untouched starter, so a copy is known only by its folder too.
          const bool may_be_a_copy = must_be_unchanged && shortest > 0;
          return std::find(longer, entrant.names.end(), old.name) != entrant.names.end() &&
                 (!must_be_unchanged || entrant.fingerprint.hash == old.fingerprint) &&
                 (may_be_a_copy || has_vanished(old.source));
        });
      }
    }
    for (const KnownName& old : known_) taken_.insert(old.name);
    // A registered agent's name is its own, so that no file can pose as a baseline.
    give_where([](const Entrant& entrant) { return entrant.names.size() == 1 ? entrant.names.front() : ""; });
    for (std::size_t length = 0; !waiting_.empty(); ++length) give_unshared(length);
  }

 private:
  /// A database keeps the spelling that it has, which need not be normalised.
  std::string spelling_of(const std::string& name) const {
    const auto old = spellings_.find(name);
    return old == spellings_.end() ? name : old->second;
  }

  /// `choose` returns an empty name to pass.
  template <class Choose>
  void give_where(const Choose& choose) {
    std::erase_if(waiting_, [&](Entrant* entrant) {
      const std::string name = choose(*entrant);
      if (name.empty() || !taken_.insert(name).second) return false;
      entrant->spec.name = name;
      return true;
    });
  }

  template <class IsSame>
  void recognise(const IsSame& is_same) {
    give_where([&](const Entrant& entrant) {
      const auto old = std::ranges::find_if(
          known_, [&](const KnownName& one) { return !taken_.contains(one.name) && is_same(entrant, one); });
      return old == known_.end() ? "" : old->name;
    });
  }

  /// A name that would suit several goes to none, so a late "zoe/bot" is not "bot" beside "alice/bot".
  void give_unshared(std::size_t length) {
    give_where([&](const Entrant& entrant) {
      if (length >= entrant.names.size())
        return fmt::format("{}#{}", entrant.names.front(), length - entrant.names.size() + 2);
      const std::string& name = entrant.names[length];
      return is_shared(entrant, name) ? "" : name;
    });
  }

  bool is_shared(const Entrant& entrant, const std::string& name) const {
    const auto ends_so = [&](const KnownName& old) { return old.name.ends_with("/" + name); };
    return name != entrant.names.back() &&
           (suited_.at(name).size() > 1 || std::ranges::any_of(known_, ends_so));
  }

  const std::vector<KnownName>& known_;
  std::vector<Entrant*> waiting_;
  std::set<std::string> taken_;
  std::map<std::string, std::string> spellings_;
  std::map<std::string, std::set<std::string>> suited_;  ///< The full names of those that a name would suit.
};

}  // namespace

std::vector<Entrant> parse_entrants(const GameEntry& game, const std::vector<std::string>& texts) {
  std::vector<Entrant> entrants;
  std::set<std::string> chosen_names;
  std::map<std::string, int> times_named;
  for (const std::string& text : texts) {
    Entrant entrant = parse_entrant(game, text);
    if (entrant.named_by_user && !chosen_names.insert(entrant.names.front()).second)
      throw InputError("two agents are named " + in_quotes(entrant.names.front()));
    if (const int times = ++times_named[entrant.source]; times > 1)
      entrant.source += fmt::format("#{}", times);
    entrants.push_back(std::move(entrant));
  }
  name_entrants(entrants, {});
  return entrants;
}

void name_entrants(std::vector<Entrant>& entrants, const std::vector<KnownName>& known) {
  NameGiver(entrants, known).name_all();
}

}  // namespace holmgang::lab
