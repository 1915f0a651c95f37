#include "hosting/learning/match_batch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/binary.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

struct SavedEpisode {
  int index = 0;
  std::string match;
  Episode::Notes notes;

  void fields(Fields& f) {
    f("index", index);
    f("match", match);
    f("notes", notes);
  }
};

struct SavedBatch {
  std::vector<AgentSpec> programs;
  std::vector<SavedEpisode> episodes;

  void fields(Fields& f) {
    f("programs", programs);
    f("episodes", episodes);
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
    : registry_(&registry), programs_(registry, spec.match.hosting), workers_(spec.threads) {
  if (const auto fault = find_invalid(ref_to(spec))) throw InputError(*fault);
  const GameEntry& game = registry.game(spec.match.plan.game);
  const Settings options = take_encoder_options(game, spec.match.plan.rules, spec.hints);
  plan_ = spec.match.plan;
  const MatchConfig config = resolve(registry, plan_);
  seats_ = config.layout.seats();
  encoder_ = game.encoder(config, options);
  maps_ = maps.empty() ? std::make_shared<MapPool>(registry, spec.match, spec.map_pool, spec.num_maps)
                       : std::make_shared<MapPool>(maps);

  episodes_ = std::vector<std::optional<Episode>>(spec.matches);
  const std::size_t count = episodes_.size() * seats_;
  rows_.observations.resize(count * encoding().observation_size());
  rows_.masks.resize(count * encoding().mask_size());
  rows_.rewards.resize(count);
  rows_.outcomes.resize(count);
  rows_.active.resize(count);
  rows_.over.resize(episodes_.size());
}

MatchConfig MatchBatch::seated(MatchPlan plan, const Workers::Heartbeat& heartbeat) {
  if (plan.teams.size() != plan_.teams.size())
    throw InputError(
        fmt::format("this environment has {} teams, not {}", plan_.teams.size(), plan.teams.size()));
  plan.game = plan_.game;
  plan.rules = plan_.rules;
  MatchConfig config = resolve(*registry_, plan);
  prepare(agents_in(plan), heartbeat);
  return config;
}

void MatchBatch::prepare(const std::vector<AgentSpec>& agents, const Workers::Heartbeat& heartbeat) {
  programs_.prepare(agents, {.heartbeat = heartbeat});
  for (const AgentSpec& agent : agents) {
    if (agent.program.empty() || std::ranges::count(prepared_, agent.program, &AgentSpec::program) > 0)
      continue;
    prepared_.push_back(agent);
    raise_descriptor_limit();
  }
}

Value MatchBatch::encoder_options_with(const Settings& settings) const {
  return registry_->game(plan_.game).encoder(resolve(*registry_, plan_), settings)->encoding().options;
}

Episode& MatchBatch::episode(int index) {
  std::optional<Episode>& held = episodes_.at(index);
  if (!held) throw std::logic_error("no episode has started; call reset() first");
  return *held;
}

void MatchBatch::fill_rows(int index) {
  Episode& played = episode(index);
  Match& match = played.match;
  std::vector<double> returns(seats_);
  match.merits(*encoder_, returns);
  const std::optional<Ending>& ending = match.ending();
  const std::size_t features = encoding().observation_size();
  const std::size_t choices = encoding().mask_size();
  for (const Seat seat : played.learners) {
    const int row = index * seats_ + seat;
    match.encode(*encoder_, seat, row_at(rows_.observations, row, features),
                 row_at(rows_.masks, row, choices));
    rows_.rewards[row] = played.returns.empty() ? 0 : returns[seat] - played.returns[seat];
    rows_.active[row] = match.active(seat) ? 1 : 0;
    rows_.outcomes[row] = 0;
    if (ending && ending->winner)
      rows_.outcomes[row] = ending->winner == match.layout().team_of_seat[seat] ? 1 : -1;
  }
  rows_.over[index] = match.over() ? 1 : 0;
  played.returns = std::move(returns);
}

void MatchBatch::start(const std::vector<EpisodeStart>& starts, const Workers::Heartbeat& heartbeat) {
  const int count = static_cast<int>(starts.size());
  std::vector<std::optional<Match>> fresh(count);
  const auto make = [&](int job) {
    fresh[job].emplace(*registry_, starts[job].config, maps_->at(starts[job].map));
  };
  workers_.run(count, make, heartbeat);
  // An old episode's programs end before the new ones start, so that they never run at once.
  const auto begin = [&](int job) {
    const EpisodeStart& order = starts[job];
    Episode& begun = episodes_.at(order.match)
                         .emplace(*encoder_, std::move(*fresh[job]), Episode::Notes{order.map, order.replay});
    if (!prepared_.empty()) begun.start_programs(programs_, {.heartbeat = [this] { workers_.check_in(); }});
    fill_rows(order.match);
  };
  workers_.run(count, begin, prepared_.empty() ? nullptr : heartbeat);
}

void MatchBatch::step(const std::vector<int>& matches, std::span<const int> choices,
                      const Workers::Heartbeat& heartbeat) {
  const std::size_t parts = encoding().actions.size();
  if (choices.size() != episodes_.size() * seats_ * parts)
    throw InputError("the choices do not fit the batch");
  for (std::size_t row = 0; row < choices.size() / parts; ++row)
    encoding().check(row_at(choices, row, parts));

  // Matches on one map follow one another, while it is in the cache.
  std::vector<int> by_map = matches;
  std::ranges::sort(by_map, {}, [&](int index) { return std::pair(episode(index).notes.map, index); });
  const auto advance = [&](int job) {
    const int index = by_map[job];
    episode(index).step(row_at(choices, index, seats_ * parts));
    fill_rows(index);
  };
  workers_.run(static_cast<int>(matches.size()), advance, heartbeat);
}

void MatchBatch::write_replays(const std::vector<int>& matches, const Workers::Heartbeat& heartbeat) {
  const auto write = [&](int job) { episode(matches[job]).write_replay(*registry_); };
  workers_.run(static_cast<int>(matches.size()), write, heartbeat);
}

std::vector<std::pair<int, NewFault>> MatchBatch::take_new_faults() {
  std::vector<std::pair<int, NewFault>> faults;
  for (int index = 0; index < size(); ++index) {
    for (NewFault& fault : episode(index).hosted.take_new_faults())
      faults.emplace_back(index, std::move(fault));
  }
  return faults;
}

bool MatchBatch::runs_programs() const {
  return std::ranges::any_of(episodes_,
                             [](const auto& held) { return held && held->hosted.runs_programs(); });
}

std::vector<int> MatchBatch::close() {
  workers_.dismiss();
  std::vector<int> stopped;
  for (int index = 0; index < size(); ++index) {
    if (std::optional<Episode>& held = episodes_[index]; held && held->hosted.stop_programs())
      stopped.push_back(index);
  }
  return stopped;
}

std::string MatchBatch::save() const {
  SavedBatch saved{prepared_};
  for (int index = 0; index < size(); ++index) {
    if (const std::optional<Episode>& held = episodes_[index])
      saved.episodes.push_back({index, held->match.save_without_map(), held->notes});
  }
  return pack(ref_to(saved));
}

void MatchBatch::restore(std::string_view bytes, const Workers::Heartbeat& heartbeat) {
  SavedBatch saved;
  unpack(bytes, ref_to(saved));
  prepare(saved.programs, heartbeat);
  const auto resume = [&](int job) {
    const auto& [index, match, notes] = saved.episodes[job];
    episodes_.at(index).emplace(*encoder_, Match::load(*registry_, match, maps_->at(notes.map)), notes);
    fill_rows(index);
  };
  workers_.run(static_cast<int>(saved.episodes.size()), resume, heartbeat);
}

}  // namespace holmgang
