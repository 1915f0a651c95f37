#include "holmgang/engine/learning.hpp"

#include <fmt/core.h>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {
namespace {

constexpr Format table_format{"learned table", 1, std::size_t{1} << 24U};

template <class T>
const T* declared_field(std::optional<ConstRef> record, std::string_view name) {
  if (!record) return nullptr;
  for (const Field& field : record->type->fields) {
    if (field.name == name && *field.type->identity == typeid(T))
      return static_cast<const T*>((*record)[field].data);
  }
  return nullptr;
}

void check_learned(const GameEntry& game, const Learned& learned) {
  if (const auto fault = find_invalid(ref_to(learned)))
    throw InputError("the learned table is corrupt: " + *fault);
  if (learned.table.values.size() != learned.table.tries.size())
    throw InputError("the learned table is corrupt: its parts disagree");
  if (learned.game != game.name)
    throw InputError(fmt::format("the table is for the game {}, not {}", in_quotes(learned.game), game.name));
  const std::optional<Learned> blank = untrained(game, learned.agent);
  if (!blank || !blank->table.fits(learned.table))
    throw InputError(
        fmt::format("the table was learned by another version of {}; train a new one", learned.agent));
}

}  // namespace

std::optional<ai::QTable> lessons_of(const Match& match, int team) {
  std::optional<ai::QTable> pooled;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.layout().team_of_seat[seat] != team) continue;
    const auto* lessons = declared_field<ai::QTable>(match.agent_memory(seat), "lessons");
    if (lessons == nullptr) continue;
    if (!pooled) {
      pooled = *lessons;
    } else if (pooled->fits(*lessons)) {
      pooled->add(*lessons);
    }
  }
  return pooled;
}

void Learned::learn_from(const Match& match, int team) {
  const std::optional<ai::QTable> lessons = lessons_of(match, team);
  if (!lessons || !table.fits(*lessons)) return;
  table.add(*lessons);
  ++matches;
}

void Learned::fields(Fields& f) {
  f("game", game);
  f("agent", agent);
  f("matches", matches).range(0, 2e9);
  f("table", table);
}

std::optional<Learned> untrained(const GameEntry& game, std::string_view agent) {
  const std::unique_ptr<detail::AnyAgent> fresh = game.agent(agent).create();
  const auto* lessons = declared_field<ai::QTable>(fresh->memory(), "lessons");
  if (lessons == nullptr || declared_field<bool>(fresh->parameters(), "learning") == nullptr ||
      declared_field<std::optional<ai::QTable>>(fresh->parameters(), "table") == nullptr)
    return std::nullopt;
  return Learned{.game = game.name, .agent = std::string(agent), .table = *lessons};
}

AgentSpec with_table(AgentSpec agent, const ai::QTable& table, Learning learning) {
  std::erase_if(agent.settings,
                [](const Setting& setting) { return setting.key == "table" || setting.key == "learning"; });
  agent.settings.push_back({"table", to_json(to_value(ref_to(table)))});
  if (learning == Learning::on) agent.settings.push_back({"learning", "true"});
  return agent;
}

Learned load_learned(const GameEntry& game, const std::filesystem::path& path) {
  const std::string bytes = read_file(path, table_format.most_bytes);
  return with_place(path.string(), [&] {
    Learned learned;
    unseal(table_format, bytes, ref_to(learned));
    check_learned(game, learned);
    return learned;
  });
}

void save_learned(const Learned& learned, const std::filesystem::path& path) {
  write_file(path, seal(table_format, ref_to(learned)));
}

}  // namespace holmgang
