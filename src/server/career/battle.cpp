#include "server/career/battle.hpp"

#include <algorithm>

#include "holmgang/engine/learning.hpp"

namespace holmgang::server {
namespace {

std::int64_t gold_in(const Match& match) {
  const MatchResult result = match.result();
  const double score = result.teams.at(match.layout().team_of_seat[players_seat]).players.front().score;
  return static_cast<std::int64_t>(std::clamp(score, 0.0, 1e12));
}

}  // namespace

std::filesystem::path table_file(const Home& home, const std::string& agent) {
  return home.folder() / (agent + std::string(table_extension));
}

Battle::Battle(const GameEntry& game, Home home, SavedBattle facts, const Match& match, std::string autosave)
    : game_(game),
      home_(std::move(home)),
      facts_(std::move(facts)),
      autosave_(std::move(autosave)),
      first_tick_(match.tick()),
      autosaved_tick_(match.tick()),
      first_lessons_(lessons_of(match, enemy_team)),
      paid_before_(home_.profile().takings_of(facts_.battle).gold),
      paid_(paid_before_) {
  std::string().swap(facts_.match);
}

Value Battle::introduction() const { return Value::Object{{"player", home_.id()}, {"paid", paid_before_}}; }

Value Battle::takings() const {
  return Value::Object{{"earned", paid_ - paid_before_}, {"total", home_.profile().gold()}};
}

void Battle::follow(const Match& match) {
  const std::int64_t score = gold_in(match);
  if (std::exchange(score_seen_, score) != score) pay(match);
}

void Battle::pay(const Match& match) {
  const std::int64_t score = gold_in(match);
  if (score <= paid_) return;
  home_.change([&](Profile& profile) {
    std::int64_t& highest = profile.takings_of(facts_.battle).gold;
    highest = std::max(highest, score);
  });
  paid_ = score;
}

std::string Battle::write(const Match& match, const std::string& name, bool automatic) {
  SavedBattle saved = facts_;
  saved.automatic = automatic;
  saved.saved_at = wall_time();
  saved.game_seconds = match.layout().seconds(match.tick());
  saved.gold = gold_in(match);
  saved.match = match.save();
  return write_save(home_, name, saved);
}

void Battle::save(const Match& match) {
  write(match, "", false);
  autosaved_tick_ = match.tick();
  pay(match);
}

void Battle::autosave(const Match& match) {
  if (match.over()) {
    if (!autosave_.empty()) std::filesystem::remove(home_.folder() / std::exchange(autosave_, ""));
  } else if (match.tick() != autosaved_tick_) {
    autosave_ = write(match, autosave_, true);
    autosaved_tick_ = match.tick();
  }
}

void Battle::teach(const Match& match) const {
  if (facts_.pupil.empty() || match.tick() == first_tick_) return;
  std::optional<Learned> learned = untrained(game_, facts_.pupil);
  const std::optional<ai::QTable> lessons = lessons_of(match, enemy_team);
  if (!learned || !lessons || !first_lessons_) return;
  home_.change([&](Profile& profile) {
    if (profile.resets != facts_.resets) return;
    const std::filesystem::path file = table_file(home_, facts_.pupil);
    if (std::filesystem::exists(file)) learned = load_learned(game_, file);
    // A save holds the lessons of the whole battle, and an earlier sitting may have taught those.
    const bool taught = std::exchange(profile.takings_of(facts_.battle).taught, true);
    learned->table.add(taught ? lessons->since(*first_lessons_) : *lessons);
    if (!taught) ++learned->matches;
    save_learned(*learned, file);
  });
}

}  // namespace holmgang::server
