#include "app/battle.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace holmgang::tanks::app {
namespace {

constexpr int enemy_team = 1;
constexpr int ticks_between_autosaves = 10 * ticks_per_second;

std::int64_t gold_in(const Match& match) {
  return static_cast<std::int64_t>(std::clamp(match.score(0), 0.0, 1e12));
}

/// Tries each write, and then throws if any has failed.
void save_each(std::initializer_list<std::pair<const char*, std::function<void()>>> writes) {
  std::vector<std::string> failures;
  for (const auto& [what, write] : writes) {
    try {
      write();
    } catch (const std::exception& error) {
      failures.push_back(fmt::format("{} could not be saved: {}", what, error.what()));
    }
  }
  if (!failures.empty()) throw std::runtime_error(fmt::format("{}", fmt::join(failures, ". ")));
}

}  // namespace

std::filesystem::path table_file(const PlayerFolder& player) {
  return player.path() / (learner + std::string(table_extension));
}

Learned learned_from(const GameEntry& game, const PlayerFolder& player) {
  if (std::filesystem::exists(table_file(player))) return load_learned(game, table_file(player));
  return untrained(game, learner).value();  // NOLINT(bugprone-unchecked-optional-access): it does learn
}

Battle::Battle(const GameEntry& game, PlayerFolder player, SavedBattle facts, const Match& match,
               std::string autosave)
    : game_(game),
      player_(std::move(player)),
      lock_(player_.lock_for_battle()),
      facts_(std::move(facts)),
      autosave_(std::move(autosave)),
      first_tick_(match.tick()),
      autosaved_tick_(match.tick()),
      taught_tick_(match.tick()),
      taught_(lessons_of(match, enemy_team)),
      paid_before_(player_.profile().earnings_of(facts_.battle).gold),
      paid_(paid_before_) {
  std::string().swap(facts_.match);
}

Value::Object Battle::header() const {
  return {{"battle", Value::Object{{"player", player_.id()}, {"paid", paid_before_}}}};
}

void Battle::on_tick(const Match& match) {
  const std::int64_t score = gold_in(match);
  if ((match.tick() - first_tick_) % ticks_between_autosaves == 0) {
    save_each({{"Your gold", [&] { pay(match); }},
               {"The game", [&] { autosave(match); }},
               {"What the enemy learned", [&] { teach(match); }}});
  }
  if (std::exchange(score_seen_, score) != score) save_each({{"Your gold", [&] { pay(match); }}});
}

void Battle::on_pause(const Match& match) {
  save_each({{"The game", [&] { autosave(match); }}});
}

void Battle::on_save(const Match& match) {
  const auto save = [&] {
    write(match, "", false);
    autosaved_tick_ = match.tick();
  };
  save_each({{"The game", save}, {"Your gold", [&] { pay(match); }}});
}

void Battle::on_end(const Match& match, Value& end) {
  const BattleLock held_until_settled = std::move(lock_);
  const auto settle = [&] {
    pay(match);
    end.set("gold", Value::Object{{"earned", paid_ - paid_before_}, {"total", player_.profile().gold()}});
  };
  save_each({{"What the enemy learned", [&] { teach(match); }},
             {"The game", [&] { autosave(match); }},
             {"Your gold", settle}});
}

void Battle::pay(const Match& match) {
  const std::int64_t score = gold_in(match);
  if (score <= paid_) return;
  player_.change([&](Profile& profile) {
    std::int64_t& highest = profile.earnings_of(facts_.battle).gold;
    highest = std::max(highest, score);
  });
  paid_ = score;
}

std::string Battle::write(const Match& match, const std::string& name, bool automatic) const {
  SavedBattle saved = facts_;
  saved.automatic = automatic;
  saved.saved_at = wall_time();
  saved.game_seconds = match.layout().seconds(match.tick());
  saved.gold = gold_in(match);
  saved.match = match.save();
  return write_save(player_, name, saved);
}

void Battle::autosave(const Match& match) {
  if (match.over()) {
    if (!autosave_.empty()) std::filesystem::remove(player_.path() / std::exchange(autosave_, ""));
  } else if (match.tick() != autosaved_tick_) {
    autosave_ = write(match, autosave_, true);
    autosaved_tick_ = match.tick();
  }
}

void Battle::teach(const Match& match) {
  if (facts_.pupil != learner || match.tick() == taught_tick_) return;
  std::optional<ai::QTable> lessons = lessons_of(match, enemy_team);
  if (!lessons || !taught_) return;
  player_.change([&](Profile& profile) {
    if (profile.resets != facts_.resets) return;
    Learned learned = learned_from(game_, player_);
    // A save holds the lessons of the whole battle, and those may have been taught before it was loaded.
    const bool taught = std::exchange(profile.earnings_of(facts_.battle).taught, true);
    learned.table.add(taught ? lessons->since(*taught_) : *lessons);
    if (!taught) ++learned.matches;
    save_learned(learned, table_file(player_));
  });
  taught_ = std::move(lessons);
  taught_tick_ = match.tick();
}

}  // namespace holmgang::tanks::app
