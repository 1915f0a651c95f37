#include "lab/roster/lineup.hpp"

#include <fmt/core.h>

#include "holmgang/core/text.hpp"
#include "hosting/workers.hpp"
#include "lab/play/trial.hpp"
#include "lab/roster/additions.hpp"

namespace holmgang::lab {
namespace {

/// A parameter that a later release adds makes no new version of an agent, which would retire its matches.
SeatConfig identity_of(SeatConfig seat, const GameEntry& game) {
  seat.options = without_additions(seat.options, *game.seat_options);
  if (!seat.agent.empty())
    seat.parameters = without_additions(seat.parameters, *game.agent(seat.agent).create()->parameters().type);
  return seat;
}

/// An agent on its way into the lineup.
struct Candidate {
  std::string text;
  AgentSpec agent, playing;
  Fingerprint fingerprint;
  std::optional<Snapshot> snapshot;
  bool is_built = false;
  std::optional<InputError> failure;

  /// Does nothing once a step has failed.
  void attempt(const std::function<void()>& step) {
    try {
      if (!failure) step();
    } catch (const InputError& error) {
      failure = error;
    }
  }
};

InputError with_hint_on_files(const InputError& failure) {
  const std::string hint = hint_on_files(failure.details());
  return hint.empty() ? failure : InputError(fmt::format("{}. {}", failure.what(), hint), failure.details());
}

void build_all(std::vector<Candidate>& candidates, const Registry& registry, const Hosting& hosting,
               const LineupOptions& options) {
  Workers(options.jobs).run(static_cast<int>(candidates.size()), [&](int i) {
    Candidate& one = candidates[i];
    if (!one.is_built || !one.snapshot) return;
    Programs builder(registry, hosting, {*one.snapshot});
    one.attempt([&] { builder.build(one.playing, options.hooks); });
  });
}

Programs try_all(std::vector<Candidate>& candidates, const Registry& registry, const Conditions& conditions,
                 const LineupOptions& options) {
  std::vector<Snapshot> snapshots;
  for (const Candidate& one : candidates) {
    if (one.snapshot) snapshots.push_back(*one.snapshot);
  }
  Programs programs(registry, conditions.hosting, snapshots);
  std::vector<AgentSpec> agents;
  for (Candidate& one : candidates) {
    one.attempt([&] { programs.prepare_one(one.playing, options.hooks); });
    agents.push_back(one.failure ? AgentSpec{} : one.playing);
  }
  const auto trials = try_programs(registry, conditions, programs, agents, options.jobs, options.hooks);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const std::optional<InputError>& trial = trials[i])
      candidates[i].failure = with_hint_on_files(*trial);
  }
  return programs;
}

}  // namespace

std::string hint_on_files(std::string_view log) {
  for (const char* sign : {"No such file", "No module named", "Cannot find module", "ENOENT"}) {
    if (log.find(sign) != std::string_view::npos)
      return "If it needs a file that its snapshot lacks, add --share PATH";
  }
  return "";
}

Lineup::Lineup(const Registry& registry, const Conditions& conditions, const std::vector<std::string>& texts,
               const LineupOptions& options) {
  const GameEntry& game = registry.game(conditions.game);
  // Bad rules are no agent's fault.
  resolve(registry, plan_of(registry, conditions, {.teams = std::vector<AgentSpec>(conditions.teams)}));
  SnapshotContext context{conditions.hosting.sandbox, options.shared, {}, options.compiled_in};
  std::vector<Candidate> candidates;
  for (const std::string& text : texts) {
    Candidate& one = candidates.emplace_back(Candidate{text});
    one.attempt([&] { context.add_entrant(one.agent = parse_agent(game, text)); });
    // A broken entrant is an entrant still, and its neighbours must not see it.
    if (one.failure) context.add_entrant({.program = text});
  }

  const auto take_snapshot = [&](Candidate& one) {
    const SeatConfig seat =
        resolve(registry, plan_of(registry, conditions, {.teams = std::vector(conditions.teams, one.agent)}))
            .seats.front();
    context.check_apart(one.agent);
    const AgentFiles files = with_place("agent " + in_quotes(one.text), [&] {
      return files_of(one.agent, identity_of(seat, game), context);
    });
    left_behind_.insert(files.left_behind.begin(), files.left_behind.end());
    one.playing = one.agent;
    if (one.agent.program.empty()) {
      one.fingerprint = fingerprint_of(files, {});
      return;
    }
    Snapshot& snapshot = one.snapshot.emplace(copies_.take(files, context.sandbox.has_value()));
    snapshot.trusted = one.agent.preset.empty() && one.agent.program.starts_with(command_prefix);
    snapshot.built = true;
    one.fingerprint = fingerprint_of(files, snapshot.root);
    one.playing.name = one.text;  // Until all have their names.
    one.playing.program = snapshot.id;
    one.is_built = files.is_built;
    one.playing.settings = files.settings;
  };
  for (Candidate& one : candidates) {
    if (options.hooks.heartbeat) options.hooks.heartbeat();
    one.attempt([&] { take_snapshot(one); });
  }
  const bool runs_here = options.plays_here || options.skips_broken;
  if (runs_here) build_all(candidates, registry, conditions.hosting, options);
  copies_.begin_play();
  if (runs_here) programs_ = try_all(candidates, registry, conditions, options);

  std::vector<std::string> kept;
  std::vector<InputError> failures;
  for (const Candidate& one : candidates) {
    if (one.failure) {
      skipped_.push_back({one.text, *one.failure});
      failures.push_back(*one.failure);
    } else {
      kept.push_back(one.text);
    }
  }
  if (!options.skips_broken) refuse_broken(failures);
  std::erase_if(candidates, [](const Candidate& one) { return one.failure.has_value(); });
  entrants_ = parse_entrants(game, kept);
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    entrants_[i].spec = candidates[i].agent;
    entrants_[i].playing = candidates[i].playing;
    entrants_[i].fingerprint = candidates[i].fingerprint;
    if (const std::optional<Snapshot>& snapshot = candidates[i].snapshot) snapshots_.push_back(*snapshot);
  }
  name_entrants(entrants_, {});
  for (Entrant& entrant : entrants_) entrant.playing.name = entrant.spec.name;
  std::erase_if(left_behind_, [&](const std::filesystem::path& path) {
    return context.entrants.contains(real_path(path));
  });
}

}  // namespace holmgang::lab
