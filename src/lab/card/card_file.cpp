#include "lab/card/card_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/toml_document.hpp"
#include "engine/seating.hpp"
#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/hosting.hpp"

namespace holmgang::lab {
namespace {

void check_card_keys(const Value& table, const std::vector<std::string>& known) {
  for (const Value::Member& entry : table.object()) {
    if (std::ranges::find(known, entry.key) == known.end())
      throw InputError(unknown_name("key", entry.key, known));
  }
}

Value::List list_under(const Value& table, const std::string& key) {
  const Value* list = table.find(key);
  return list == nullptr ? Value::List() : with_place(key, [&] { return list->list(); });
}

/// Each value is spelt as a match's rules have it.
Value allowed_rules(const GameEntry& game, const Value& when) {
  Value rules = Value::Object{};
  for (const auto& [key, given] : when.object()) {
    Value::List values = given.get<Value::List>() != nullptr ? given.list() : Value::List(1, given);
    for (Value& value : values) {
      const Instance all(*game.rules);
      configure({all.ref()}, settings_of(Value::Object{{key, value}}, "when"), "rule");
      value = Value(to_value(all.ref())[key]);
    }
    rules.set(key, std::move(values));
  }
  return rules;
}

/// `keys` are the entry's others.
CardTerms read_card_terms(const GameEntry& game, const Value& entry, std::vector<std::string> keys) {
  keys.insert(keys.end(), {"when", "role", "needs_allies"});
  check_card_keys(entry, keys);
  CardTerms terms;
  if (const Value* when = entry.find("when")) terms.rules = allowed_rules(game, *when);
  if (const Value* role = entry.find("role")) terms.role = with_place("role", [&] { return role->text(); });
  if (const Value* needs = entry.find("needs_allies"))
    with_place("needs_allies", [&] { from_value(*needs, ref_to(terms.needs_allies)); });
  return terms;
}

CardBots read_card_bots(const GameEntry& game, const Value& entry) {
  CardBots bots{.terms = read_card_terms(game, entry, {"ladder", "tricks", "partners"})};
  const auto read = [&](const std::string& key, std::set<std::string>& seen) {
    std::vector<std::string> texts;
    for (const Value& item : list_under(entry, key)) {
      with_place(key, [&] {
        const std::string& text = texts.emplace_back(item.text());
        game.agent(text.substr(0, text.find(':')));  // A file could change, or be missing.
        resolve_seat(game, parse_agent(game, text));
        if (!seen.insert(text).second) throw InputError(in_quotes(text) + " is named twice");
      });
    }
    return texts;
  };
  std::set<std::string> opponents, partners;
  bots.ladder = read("ladder", opponents);
  bots.tricks = read("tricks", opponents);
  bots.partners = read("partners", partners);
  if (bots.ladder.empty()) throw InputError("'ladder' needs an agent");
  return bots;
}

Settings read_card_factors(const Value& times, const Type& type) {
  const Value defaults = to_value(Instance(type).ref());
  for (const auto& [key, factor] : times.object()) {
    const Value* usual = defaults.find(key);
    if (usual == nullptr || !usual->is_number() || !factor.is_number())
      throw InputError(fmt::format("times: {} must be a numeric parameter, with a number", in_quotes(key)));
  }
  return settings_of(times, "times");
}

std::vector<CardVariation> read_card_variations(const GameEntry& game, const Value& document,
                                                const std::string& key, const Type& type,
                                                std::string_view what) {
  std::vector<CardVariation> variations;
  for (const Value& entry : list_under(document, key)) {
    with_place(fmt::format("[[{}]] {}", key, variations.size() + 1), [&] {
      std::vector<std::string> keys{"name", "set"};
      if (key == "maps") keys.emplace_back("times");
      CardVariation one{.terms = read_card_terms(game, entry, keys)};
      one.name = entry["name"].text();
      if (const Value* set = entry.find("set")) one.settings = settings_of(*set, "set");
      if (const Value* times = entry.find("times")) one.times = read_card_factors(*times, type);
      if (one.name.empty() || (one.settings.empty() && one.times.empty()))
        throw InputError("it needs a name, and something to change");
      configure({Instance(type).ref()}, one.settings, what);
      variations.push_back(std::move(one));
    });
  }
  return variations;
}

}  // namespace

std::optional<CardFile> card_file_of(const Registry& registry, const GameEntry& game) {
  constexpr std::string_view path = "data/card.toml";
  const auto found = std::ranges::find(game.files, path, &EmbeddedFile::path);
  if (found == game.files.end()) return std::nullopt;
  const std::string place = fmt::format("{}/{}", game.name, path);
  const Value document = parse_toml_document(found->text, place);
  return with_place(place, [&] {
    check_card_keys(document, {"bots", "ablations", "maps"});
    CardFile file;
    for (const Value& entry : list_under(document, "bots")) {
      file.bots.push_back(with_place(fmt::format("[[bots]] {}", file.bots.size() + 1),
                                     [&] { return read_card_bots(game, entry); }));
    }
    file.ablations = read_card_variations(game, document, "ablations", *game.seat_options, "seat option");
    file.maps =
        read_card_variations(game, document, "maps", registry.generator(game.default_map).parameters(),
                             game.default_map + " parameter");
    return file;
  });
}

}  // namespace holmgang::lab
