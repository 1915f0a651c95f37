#include "hosting/learning/match_batch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/binary.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {
namespace {

struct SavedEpisode {
  int index = 0, map = 0;
  std::string match, replay;
  std::vector<int> choices;

  void fields(Fields& f) {
    f("index", index);
    f("map", map);
    f("match", match);
    f("replay", replay);
    f("choices", choices);
  }
};

[[noreturn]] void refuse_option(const std::string& name, std::vector<std::string> known, const Value& hints) {
  for (const auto& [other, advice] : hints.object()) {
    if (other == name) {
      throw InputError(fmt::format("{} is not a rule or an encoder option; {}", in_quotes(name),
                                   advice.is_null() ? "give it as a keyword of its own" : advice.text()));
    }
    if (advice.is_null()) known.push_back(other);
  }
  throw InputError(unknown_name("option", name, known));
}

/// Leaves the rules, and returns the encoder's options.
Settings take_encoder_options(const GameEntry& game, Settings& settings, const Value& hints) {
  if (game.encoder_options == nullptr) return {};
  std::vector<std::string> names;
  names.reserve(game.encoder_options->fields.size() + game.rules->fields.size());
  for (const Field& field : game.encoder_options->fields) names.push_back(field.name);
  const std::ptrdiff_t of_encoder = std::ssize(names);
  for (const Field& field : game.rules->fields) names.push_back(field.name);

  Settings options;
  for (Setting& setting : std::exchange(settings, {})) {
    const auto found = std::ranges::find(names, setting.key);
    if (found == names.end()) refuse_option(setting.key, names, hints);
    (found - names.begin() < of_encoder ? options : settings).push_back(std::move(setting));
  }
  return options;
}

/// One of the equal parts that `all` is made of.
template <class Items>
auto row_at(Items& all, std::size_t index, std::size_t width) {
  return std::span(all).subspan(index * width, width);
}

bool is_learners(const Match& match, Seat seat) { return match.config().seats[seat].agent.empty(); }

void play_one_step(Match& match, const Encoder& encoder, std::span<const int> choices, Recorder* recorder) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (is_learners(match, seat))
      match.choose(encoder, seat, row_at(choices, seat, encoder.encoding().actions.size()));
  }
  do {
    match.step();
    if (recorder != nullptr) recorder->record();
  } while (!match.over() && !match.at_step(encoder));
}

}  // namespace

void BatchSpec::fields(Fields& f) {
  f("match", match);
  f("num_matches", matches).range(1, 100'000);
  f("threads", threads).range(1, 1024);
  f("map_pool", map_pool);
  f("num_maps", num_maps).range(1, 100'000);
  f("hints", hints);
}

void EpisodeStart::fields(Fields& f) {
  f("match", match);
  f("config", config);
  f("map", map);
  f("replay", replay);
}

MatchBatch::MatchBatch(const Registry& registry, BatchSpec spec, const std::vector<SharedMap>& maps)
    : registry_(&registry), workers_(spec.threads) {
  if (const auto fault = find_invalid(ref_to(spec))) throw InputError(*fault);
  const GameEntry& game = registry.game(spec.match.plan.game);
  const Settings options = take_encoder_options(game, spec.match.plan.rules, spec.hints);
  plan_ = spec.match.plan;
  const MatchConfig config = resolve(registry, plan_);
  seats_ = config.layout.seats();
  encoder_ = game.encoder(config, options);
  maps_ = maps.empty() ? std::make_shared<MapPool>(registry, spec.match, spec.map_pool, spec.num_maps)
                       : std::make_shared<MapPool>(maps);

  episodes_.resize(spec.matches);
  const std::size_t count = episodes_.size() * seats_;
  rows_.observations.resize(count * encoding().observation_size());
  rows_.masks.resize(count * encoding().mask_size());
  rows_.rewards.resize(count);
  rows_.outcomes.resize(count);
  rows_.over.resize(episodes_.size());
}

MatchConfig MatchBatch::seated(MatchPlan plan) const {
  if (plan.teams.size() != plan_.teams.size())
    throw InputError(
        fmt::format("this environment has {} teams, not {}", plan_.teams.size(), plan.teams.size()));
  plan.game = plan_.game;
  plan.rules = plan_.rules;
  MatchConfig config = resolve(*registry_, plan);
  for (const SeatConfig& seat : config.seats) {
    if (!seat.program.empty())
      throw InputError(seat.program + ": an environment holds only built-in agents and Python callables");
  }
  return config;
}

Value MatchBatch::encoder_options_with(const Settings& settings) const {
  return registry_->game(plan_.game).encoder(resolve(*registry_, plan_), settings)->encoding().options;
}

MatchBatch::Episode& MatchBatch::episode(int index) {
  std::optional<Episode>& held = episodes_.at(index);
  if (!held) throw std::logic_error("no episode has started; call reset() first");
  return *held;
}

void MatchBatch::fill_rows(int index) {
  Episode& played = episode(index);
  Match& match = played.match;
  std::vector<double> merits(seats_);
  match.merits(*encoder_, merits);
  const std::optional<Ending>& ending = match.ending();
  const std::size_t features = encoding().observation_size();
  const std::size_t choices = encoding().mask_size();
  for (Seat seat = 0; seat < seats_; ++seat) {
    if (!is_learners(match, seat)) continue;
    const int row = index * seats_ + seat;
    match.encode(*encoder_, seat, row_at(rows_.observations, row, features),
                 row_at(rows_.masks, row, choices));
    rows_.rewards[row] = played.merits.empty() ? 0 : merits[seat] - played.merits[seat];
    rows_.outcomes[row] = 0;
    if (ending && ending->winner)
      rows_.outcomes[row] = ending->winner == match.layout().team_of_seat[seat] ? 1 : -1;
  }
  rows_.over[index] = match.over() ? 1 : 0;
  played.merits = std::move(merits);
}

void MatchBatch::start(const std::vector<EpisodeStart>& starts, const Workers::Heartbeat& heartbeat) {
  const int count = static_cast<int>(starts.size());
  std::vector<std::optional<Episode>> fresh(count);
  const auto make = [&](int job) {
    const EpisodeStart& order = starts[job];
    fresh[job] = Episode{Match(*registry_, order.config, maps_->at(order.map)), order.map, order.replay};
  };
  workers_.run(count, make, heartbeat);
  workers_.run(count, [&](int job) {
    episodes_.at(starts[job].match) = std::move(fresh[job]);
    fill_rows(starts[job].match);
  });
}

void MatchBatch::step(const std::vector<int>& matches, std::span<const int> choices,
                      const Workers::Heartbeat& heartbeat) {
  if (choices.size() != episodes_.size() * choices_in_a_step())
    throw InputError("the choices do not fit the batch");
  const std::size_t parts = encoding().actions.size();
  for (std::size_t row = 0; row < choices.size() / parts; ++row)
    encoding().check(row_at(choices, row, parts));

  // Matches on one map follow one another, while it is in the cache.
  std::vector<int> by_map = matches;
  std::ranges::sort(by_map, {}, [&](int index) { return std::pair(episode(index).map, index); });
  const auto advance = [&](int job) {
    const int index = by_map[job];
    Episode& played = episode(index);
    if (!played.match.over()) {
      const std::span<const int> own = row_at(choices, index, choices_in_a_step());
      if (!played.replay.empty()) played.choices.insert(played.choices.end(), own.begin(), own.end());
      play_one_step(played.match, *encoder_, own, nullptr);
    }
    fill_rows(index);
  };
  workers_.run(static_cast<int>(matches.size()), advance, heartbeat);
}

void MatchBatch::write_replays(const std::vector<int>& matches, const Workers::Heartbeat& heartbeat) {
  const auto play_again = [&](int job) {
    const Episode& played = episode(matches[job]);
    if (played.replay.empty()) return;
    Match again(*registry_, played.match.config(), played.match.map());
    Recorder recorder(again);
    for (std::size_t done = 0; done < played.choices.size() / choices_in_a_step(); ++done)
      play_one_step(again, *encoder_, row_at(played.choices, done, choices_in_a_step()), &recorder);
    write_under_free_name(played.replay, [&](const auto& file) { write_file(file, recorder.bytes()); });
  };
  workers_.run(static_cast<int>(matches.size()), play_again, heartbeat);
}

std::string MatchBatch::save() const {
  std::vector<SavedEpisode> saved;
  for (int index = 0; index < size(); ++index) {
    if (const std::optional<Episode>& held = episodes_[index])
      saved.push_back({index, held->map, held->match.save_without_map(), held->replay, held->choices});
  }
  return pack(ref_to(saved));
}

void MatchBatch::restore(std::string_view bytes, const Workers::Heartbeat& heartbeat) {
  std::vector<SavedEpisode> saved;
  unpack(bytes, ref_to(saved));
  const auto resume = [&](int job) {
    const SavedEpisode& one = saved[job];
    episodes_.at(one.index) =
        Episode{Match::load(*registry_, one.match, maps_->at(one.map)), one.map, one.replay, one.choices};
    fill_rows(one.index);
  };
  workers_.run(static_cast<int>(saved.size()), resume, heartbeat);
}

}  // namespace holmgang
