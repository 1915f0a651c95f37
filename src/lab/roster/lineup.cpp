#include "lab/roster/lineup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/seating.hpp"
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

/// Which sides it will play is not yet known, so one that fits is enough.
void check_fits_a_side(const ResolvedTeam& team, const Layout& layout) {
  try {
    check_fit(team, layout, 0);
  } catch (const InputError&) {
    if (layout.teams.size() < 2) throw;
    check_fit(team, layout, 1);
  }
}

/// One program of an agent, in its snapshot.
struct CopiedProgram {
  AgentSpec playing;
  Snapshot snapshot;
  bool is_built = false;
};

/// An agent on its way into the lineup.
struct Candidate {
  std::string text;
  AgentSpec agent, playing;
  Fingerprint fingerprint;
  std::vector<CopiedProgram> programs;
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
    for (const CopiedProgram& program : one.programs) {
      if (!program.is_built) continue;
      Programs builder(registry, hosting, {program.snapshot});
      one.attempt([&] { builder.build(program.playing, options.hooks); });
    }
  });
}

std::vector<Snapshot> snapshots_among(const std::vector<Candidate>& candidates) {
  std::vector<Snapshot> snapshots;
  for (const Candidate& one : candidates)
    std::ranges::transform(one.programs, std::back_inserter(snapshots), &CopiedProgram::snapshot);
  return snapshots;
}

Programs try_all(std::vector<Candidate>& candidates, const Registry& registry, const Conditions& conditions,
                 const LineupOptions& options) {
  Programs programs(registry, conditions.hosting, snapshots_among(candidates));
  std::vector<AgentSpec> agents;
  for (Candidate& one : candidates) {
    for (const CopiedProgram& program : one.programs)
      one.attempt([&] { programs.prepare_one(program.playing, options.hooks); });
    agents.push_back(one.failure ? AgentSpec{} : one.playing);
  }
  for (const Setting& setting : options.trial_settings) agents.front().settings.push_back(setting);
  const auto trials = try_programs(registry, conditions, programs, agents, options.jobs, options.hooks);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const std::optional<InputError>& trial = trials[i])
      candidates[i].failure = with_hint_on_files(*trial);
  }
  return programs;
}

/// Until now its programs were named for messages.
void restore_names(Entrant& entrant) {
  entrant.playing.name = entrant.spec.name;
  for (std::size_t i = 0; i < entrant.spec.members.size(); ++i)
    entrant.playing.members[i].agent.name = entrant.spec.members[i].agent.name;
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
  const Layout layout = layout_of(registry, conditions);
  SnapshotContext context{conditions.hosting.sandbox, options.shared, {}, options.compiled_in};
  std::vector<Candidate> candidates;
  for (const std::string& text : texts) {
    Candidate& one = candidates.emplace_back(Candidate{text});
    one.attempt([&] { context.add_entrant(one.agent = parse_agent(game, text)); });
    // A broken entrant is an entrant still, and its neighbours must not see it.
    if (one.failure) context.add_entrant({.program = text});
  }

  // It leads `member`, which is part of `one.playing`, to its copy.
  const auto take_snapshot = [&](Candidate& one, AgentSpec& member) {
    const SeatConfig seat = resolve_seat(game, member);
    context.check_apart(member);
    const AgentFiles files = with_place("agent " + in_quotes(one.text),
                                        [&] { return files_of(member, identity_of(seat, game), context); });
    left_behind_.insert(files.left_behind.begin(), files.left_behind.end());
    if (member.program.empty()) return fingerprint_of(files, {});
    Snapshot snapshot = copies_.take(files, context.sandbox.has_value());
    snapshot.trusted = member.preset.empty() && member.program.starts_with(command_prefix);
    snapshot.built = true;
    member.name = one.agent.members.empty() ? one.text : fmt::format("{} of {}", member.name, one.text);
    member.program = snapshot.id;
    member.settings = files.settings;
    one.programs.push_back({member, snapshot, files.is_built});
    return fingerprint_of(files, snapshot.root);
  };
  const auto take_snapshots = [&](Candidate& one) {
    check_fits_a_side(resolve_team(game, one.agent), layout);
    one.playing = one.agent;
    std::vector<Fingerprint> fingerprints;
    for (AgentSpec& member : members_of(one.playing)) fingerprints.push_back(take_snapshot(one, member));
    one.fingerprint = team_fingerprint(one.agent, fingerprints);
  };
  for (Candidate& one : candidates) {
    if (options.hooks.heartbeat) options.hooks.heartbeat();
    one.attempt([&] { take_snapshots(one); });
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
  }
  snapshots_ = snapshots_among(candidates);
  name_entrants(entrants_, {});
  std::ranges::for_each(entrants_, restore_names);
  std::erase_if(left_behind_, [&](const std::filesystem::path& path) {
    return context.entrants.contains(real_path(path));
  });
}

}  // namespace holmgang::lab
