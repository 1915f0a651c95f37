#include "app/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "app/menu.hpp"
#include "app/training.hpp"
#include "holmgang/tanks/player.hpp"

namespace holmgang::tanks::app {
namespace {

constexpr int most_trainings = 8;

class TanksApp final : public GameApp {
 public:
  explicit TanksApp(AppHost& host) : host_(host), game_(host.registry().game(Api::name)) {}

  std::optional<std::string> on_play(const PlayOptions& options) override {
    const auto is_fixed = [](const Setting& rule) { return rule.key == "mode" || rule.key == "endless"; };
    if (std::ranges::any_of(options.rules, is_fixed)) return std::nullopt;
    options_ = options;
    new_match({}, chosen_difficulty(host_, {}));  // Bad options are refused before the browser opens.
    return "#/games/" + game_.name;
  }

  Value post(const std::string& route, const Value& body) override {
    if (route == "career")
      return answer_menu(host_, body, [&](const PlayerFolder& player) { remove(player); });
    if (route == "battles") return Value::Object{{"id", start_battle(body)}};
    throw HttpError::not_found();
  }

  std::unique_ptr<Channel> open(const std::string& route, const Value& request,
                                const std::function<void()>& wake) override {
    if (route != "training") throw HttpError::not_found();
    if (training_places_.use_count() > most_trainings)
      throw InputError(fmt::format("{} windows are in Training already; close one first", most_trainings));
    std::unique_ptr<Training> training = training_for(host_, request, wake);
    training->run_in_real_time(training_places_);
    return training;
  }

 private:
  /// A battle waits even when its tab is closed, so this server's is ended first.
  void remove(const PlayerFolder& player) {
    const std::scoped_lock lock(mutex_);
    host_.end(battles_[player.id()]);
    player.remove();
  }

  /// A player has one battle at a time. The one before is saved as it ends, and so can be continued.
  std::string start_battle(const Value& request) {
    const PlayerFolder player = PlayerFolder::with_id(host_.profiles_folder(), request["player"].text());
    const std::string& command = request["do"].text();
    if (const std::vector<std::string> commands{"new", "continue", "load"};
        std::ranges::count(commands, command) == 0)
      throw InputError(unknown_name("command", command, commands));
    const std::scoped_lock lock(mutex_);
    std::string& id = battles_[player.id()];
    host_.end(id);
    player.change([](Profile& profile) { profile.last_chosen = wall_time(); });
    if (command == "load") return id = resume(player, request["name"].text());
    const std::vector<ListedSave> saves = command == "new" ? std::vector<ListedSave>() : saves_of(player);
    const bool can_continue = !saves.empty() && saves.front().error.empty();
    return id = can_continue ? resume(player, saves.front().name) : begin(player);
  }

  Match new_match(const Profile& profile, AgentSpec enemy) const {
    const AgentSpec person{.settings = {{"tank", profile.chosen_tank()}}, .name = profile.name};
    MatchSpec spec{.plan = {.game = game_.name,
                            .teams = {person, std::move(enemy)},
                            .seed = options_.seed.value_or(unguessable_seed()),
                            .rules = {{"mode", "assault"}, {"endless", "true"}}},
                   .map = options_.map,
                   .map_settings = options_.map_settings};
    std::ranges::copy(options_.rules, std::back_inserter(spec.plan.rules));
    return host_.new_match(spec);
  }

  std::string begin(const PlayerFolder& player) {
    const Profile profile = player.profile();
    AgentSpec enemy = chosen_difficulty(host_, profile);
    SavedBattle facts{.battle = unguessable_seed(),
                      .tank = profile.chosen_tank(),
                      .difficulty = enemy.name,
                      .resets = profile.resets};
    if (enemy.name == learner) {
      facts.pupil = learner;
      enemy = with_table(enemy, learned_from(game_, player).table, Learning::on);
    }
    Match match = new_match(profile, enemy);
    auto battle = std::make_unique<Battle>(game_, player, facts, match);
    return host_.play(std::move(match), std::move(battle));
  }

  std::string resume(const PlayerFolder& player, const std::string& save) {
    const std::filesystem::path file = find_save(player, save);
    const SavedBattle saved = read_battle(file);
    Match match = with_place(file.string(), [&] { return Match::load(host_.registry(), saved.match); });
    if (match.config().game != game_.name || people_in(match.config()) != std::vector{0} || match.over())
      throw InputError(fmt::format("{}: this is not one person's battle of {}", file.string(), game_.name));
    auto battle = std::make_unique<Battle>(game_, player, saved, match, saved.automatic ? save : "");
    return host_.play(std::move(match), std::move(battle));
  }

  AppHost& host_;
  const GameEntry& game_;
  PlayOptions options_;  ///< For every new battle.
  std::mutex mutex_;
  std::map<std::string, std::string> battles_;                             ///< Each player's latest match.
  std::shared_ptr<const void> training_places_ = std::make_shared<int>();  ///< Each Training holds a copy.
};

}  // namespace

std::unique_ptr<GameApp> make_app(AppHost& host) { return std::make_unique<TanksApp>(host); }

}  // namespace holmgang::tanks::app
