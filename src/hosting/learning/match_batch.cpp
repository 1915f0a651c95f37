#include "hosting/learning/match_batch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/binary.hpp"

namespace holmgang {
namespace {

struct SavedEpisode {
  int index = 0;
  std::string match;
  Episode::Notes notes;
  std::vector<SavedPolicySeat> policies;

  void fields(Fields& f) {
    f("index", index);
    f("match", match);
    f("notes", notes);
    f("policies", policies);
  }
};

struct SavedBatch {
  std::vector<AgentSpec> programs;
  std::vector<SavedEpisode> episodes;
  std::vector<std::string> policy_files;

  void fields(Fields& f) {
    f("programs", programs);
    f("episodes", episodes);
    f("policy_files", policy_files);
  }
};

/// One of the equal parts that `all` is made of.
template <class Items>
auto row_at(Items& all, std::size_t index, std::size_t width) {
  return std::span(all).subspan(index * width, width);
}

}  // namespace

void EpisodeStart::fields(Fields& f) {
  f("match", match);
  f("changes", changes);
  f("config", config);
  f("map", map);
  f("replay", replay);
}

MatchBatch::MatchBatch(const Registry& registry, const BatchSpec& spec, const std::vector<SharedMap>& maps)
    : registry_(&registry),
      variants_(registry, spec, maps),
      programs_(registry, spec.match.hosting),
      episodes_(spec.matches),
      workers_(spec.threads) {
  const std::size_t count = episodes_.size() * seats();
  rows_.observations.resize(count * encoding().observation_size());
  rows_.masks.resize(count * encoding().mask_size());
  rows_.rewards.resize(count);
  rows_.outcomes.resize(count);
  rows_.active.resize(count);
  rows_.over.resize(episodes_.size());
}

MatchConfig MatchBatch::seated(MatchPlan plan, const Settings& changes, const Workers::Heartbeat& heartbeat) {
  const MatchPlan own = variants_.with(changes).plan;
  if (plan.teams.size() != own.teams.size())
    throw InputError(
        fmt::format("this environment has {} teams, not {}", own.teams.size(), plan.teams.size()));
  plan.game = own.game;
  plan.rules = own.rules;
  MatchConfig config = resolve(*registry_, plan);
  prepare(agents_in(plan), heartbeat);
  programs_.policy_seats(config);  // Refuses one that does not fit.
  return config;
}

void MatchBatch::prepare(const std::vector<AgentSpec>& agents, const Workers::Heartbeat& heartbeat) {
  programs_.prepare(agents, {.heartbeat = heartbeat});
  for (const AgentSpec& agent : programs_among(agents)) {
    if (std::ranges::count(prepared_, agent.program, &AgentSpec::program) > 0) continue;
    prepared_.push_back(agent);
    raise_descriptor_limit();
  }
}

Value MatchBatch::encoder_options_with(const Settings& settings) const {
  return game().encoder(resolve(*registry_, variants_.base().plan), settings)->encoding().options;
}

Episode& MatchBatch::episode(int index) {
  std::optional<Episode>& held = episodes_.at(index);
  if (!held) throw std::logic_error("no episode has started; call reset() first");
  return *held;
}

void MatchBatch::fill_rows(int index) {
  Episode& played = episode(index);
  Match& match = played.match;
  std::vector<double> returns(match.layout().seats());
  match.merits(*played.encoder, returns);
  const std::optional<Ending>& ending = match.ending();
  const std::size_t features = encoding().observation_size();
  const std::size_t choices = encoding().mask_size();
  for (const Seat seat : played.learners) {
    const int row = index * seats() + seat;
    match.encode(*played.encoder, seat, row_at(rows_.observations, row, features),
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

std::vector<float> MatchBatch::state(int index) {
  const Episode& played = episode(index);
  const Encoding& own = played.encoder->encoding();
  std::vector<float> numbers(own.state_size());
  played.match.encode_state(*played.encoder, numbers);
  std::ptrdiff_t end = 0;
  for (std::size_t group = 0; group < own.state.size(); ++group) {
    const std::ptrdiff_t width = std::ssize(own.state[group].features);
    const int slots = encoding().state[group].count, filled = own.state[group].count;
    numbers.insert(numbers.begin() + end + filled * width, (slots - filled) * width, 0.F);
    end += slots * width;
  }
  return numbers;
}

void MatchBatch::start(const std::vector<EpisodeStart>& starts, const Workers::Heartbeat& heartbeat) {
  const int count = static_cast<int>(starts.size());
  std::vector<Variant> variants;
  variants.reserve(starts.size());
  for (const EpisodeStart& order : starts) variants.push_back(variants_.with(order.changes));
  std::vector<std::optional<Match>> fresh(count);
  const auto make = [&](int job) {
    fresh[job].emplace(*registry_, starts[job].config, variants[job].maps->at(starts[job].map));
  };
  workers_.run(count, make, heartbeat);
  for (int job = 0; job < count; ++job) {
    if (!starts[job].changes.empty()) variants_.keep(variants[job].maps->at(starts[job].map));
  }
  // An old episode's programs end before the new ones start, so that they never run at once.
  const auto begin = [&](int job) {
    const EpisodeStart& order = starts[job];
    Episode& begun = episodes_.at(order.match)
                         .emplace(variants[job].encoder, std::move(*fresh[job]),
                                  Episode::Notes{order.changes, order.map, order.replay});
    if (!prepared_.empty()) begun.start_programs(programs_, {.heartbeat = [this] { workers_.check_in(); }});
    fill_rows(order.match);
  };
  workers_.run(count, begin, prepared_.empty() ? nullptr : heartbeat);
}

void MatchBatch::step(const std::vector<int>& matches, std::span<const int> choices,
                      const Workers::Heartbeat& heartbeat) {
  const std::size_t parts = encoding().actions.size();
  if (choices.size() != episodes_.size() * seats() * parts)
    throw InputError("the choices do not fit the batch");
  for (std::size_t row = 0; row < choices.size() / parts; ++row)
    encoding().check(row_at(choices, row, parts));

  // Matches on one map follow one another, while it is in the cache.
  std::vector<int> by_map = matches;
  std::ranges::sort(by_map, {}, [&](int index) { return std::pair(episode(index).notes.map, index); });
  const auto advance = [&](int job) {
    const int index = by_map[job];
    Episode& played = episode(index);
    played.step(row_at(choices, index, seats() * parts).first(played.match.layout().seats() * parts));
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
      saved.episodes.push_back({index, held->match.save_without_map(), held->notes,
                                held->hosted.policies().save(saved.policy_files)});
  }
  return pack(ref_to(saved));
}

void MatchBatch::restore(std::string_view bytes, const Workers::Heartbeat& heartbeat) {
  SavedBatch saved;
  unpack(bytes, ref_to(saved));
  prepare(saved.programs, heartbeat);
  std::vector<Variant> variants;
  variants.reserve(saved.episodes.size());
  for (const SavedEpisode& one : saved.episodes) variants.push_back(variants_.with(one.notes.changes));
  const std::vector<SharedPolicy> policies = decode_policies(std::move(saved.policy_files));
  const auto resume = [&](int job) {
    const auto& [index, match, notes, seats] = saved.episodes[job];
    Episode& resumed = episodes_.at(index).emplace(
        variants[job].encoder, Match::load(*registry_, match, variants[job].maps->at(notes.map)), notes);
    resumed.hosted.seat_policies({resumed.match, seats, policies});
    fill_rows(index);
  };
  workers_.run(static_cast<int>(saved.episodes.size()), resume, heartbeat);
}

}  // namespace holmgang
