#include "league/play/arena.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>

#include "holmgang/core/text.hpp"
#include "hosting/process/host_troubles.hpp"
#include "lab/play/trial.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

constexpr std::size_t maps_in_memory = 16;
constexpr double trial_seconds = 60;
/// Peers share a few maps, so that those need not be built again.
constexpr int maps_for_peers = 8;
/// An agent's name is the same for all, so it tells an opponent nothing.
constexpr const char* upload_name = "upload";

lab::Conditions league_conditions(League& league, const LeagueSettings& settings,
                                  const Heartbeat& heartbeat) {
  lab::Conditions conditions = settings.conditions;
  lab::TournamentRecord stored = settings.resolved.record;
  league.store().write([&](Database database) { stored.rules = enrol_terms(database, settings); });
  for (const Setting& rule : lab::rules_kept_by(stored, league.game(), conditions.rules))
    conditions.rules.push_back(rule);
  conditions.teams += static_cast<int>(settings.other_teams.size());
  conditions.hosting.python = python_for(league.folder(), {.heartbeat = heartbeat});
  return conditions;
}

/// A game without the usual rule for it plays its trial to the end.
Settings trial_rules(const Value& rules) {
  const Value* limit = rules.find("time_limit");
  if (limit == nullptr || !limit->is_number() || limit->number() <= trial_seconds) return {};
  return {{"time_limit", fmt::format("{}", trial_seconds)}};
}

InputError without_upload_name(const InputError& error) {
  const std::string start = fmt::format("agent {}: ", in_quotes(upload_name));
  const std::string_view message = error.what();
  return InputError(std::string(message.substr(message.starts_with(start) ? start.size() : 0)),
                    error.details());
}

}  // namespace

void check_staff_played(const LeagueSettings& settings, const Pairing& pairing,
                        const std::vector<FinishedMatch>& matches) {
  const StaffBot* bot = settings.staff_bot(pairing.staff);
  if (bot == nullptr) return;
  for (const FinishedMatch& match : matches) {
    const PlayerResult* player = most_faulty(match.outcome.result.teams.at(1 - match.team));
    if (player == nullptr || !player->faults.crashed) continue;
    const std::string message =
        fmt::format("the staff bot {} crashed: {}", in_quotes(bot->name), player->error);
    throw Unplayable(InputError(message, player->log), pairing.submission, false);
  }
}

void check_machine(const Hosting& hosting, const Heartbeat& heartbeat) {
  try {
    check_sandbox(hosting.sandbox.value_or(Sandbox{}), {.heartbeat = heartbeat});
  } catch (const InputError& error) {
    // Its last line offers --no-sandbox, which a league does not have.
    const std::string_view advice = error.details();
    throw InputError(error.what(), std::string(advice.substr(0, advice.rfind('\n') + 1)));
  }
  // A linker that fails for lack of room removes what it has written.
  constexpr off_t least_room = off_t{64} << 20U;
  const ScratchFolder scratch;
  const Descriptor file(open((scratch.path() / "room").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (const int reason = file ? posix_fallocate(file.number(), 0, least_room) : errno; reason != 0)
    throw std::system_error(reason, std::generic_category(),
                            scratch.path().parent_path().string() + " has no room for agents");
}

Arena::Arena(League& league, const Situation& situation, const Heartbeat& heartbeat)
    : league_(league),
      settings_(situation.settings),
      seeds_(situation.league),
      conditions_(league_conditions(league, *settings_, heartbeat)),
      player_(league.registry(), conditions_, Programs(league.registry(), conditions_.hosting)),
      maps_(maps_in_memory) {}

template <class Key>
SharedAgent Arena::made_once(Agents<Key>& agents, const Key& key, const std::function<SharedAgent()>& make) {
  std::packaged_task<SharedAgent()> task(make);
  std::unique_lock lock(mutex_);
  const auto [entry, is_new] = agents.try_emplace(key, task.get_future());
  const std::shared_future<SharedAgent> agent = entry->second;
  lock.unlock();
  if (is_new) task();
  try {
    return agent.get();
  } catch (...) {
    lock.lock();
    if (is_new) agents.erase(key);
    throw;
  }
}

SharedAgent Arena::make_upload(SubmissionId id, const Heartbeat& heartbeat) const {
  const Files files = league_.files(id);
  const HostWatch watch;
  try {
    auto agent = std::make_shared<const ReadyAgent>(
        league_.registry(), conditions_.hosting, AgentSpec{.name = upload_name},
        as_agent(league_.game(), files), fmt::format("upload {}", id), Author::student,
        MatchHooks{.heartbeat = heartbeat});
    // A policy must fit each side that it will play.
    for (const lab::Fixture& fixture : batch_of({}, agent->spec(), {}).fixtures)
      agent->programs().policy_seats(config_of(fixture));
    return agent;
  } catch (const HostError& error) {
    throw Unplayable(error.cause(), id, false);
  } catch (const InputError& error) {
    watch.check_death(SIGKILL);  // A compiler's driver does not pass on how its parts ended.
    check_machine(conditions_.hosting, heartbeat);
    throw Unplayable(without_upload_name(error), id, true);
  }
}

SharedAgent Arena::upload(SubmissionId id, const Heartbeat& heartbeat) {
  return made_once(uploads_, id, [&] { return make_upload(id, heartbeat); });
}

SharedAgent Arena::staff(const StaffBot& bot, const Heartbeat& heartbeat) {
  const auto make = [&] {
    const MatchHooks hooks{.heartbeat = heartbeat};
    try {
      auto agent = std::make_shared<const ReadyAgent>(league_.registry(), conditions_.hosting, bot.agent,
                                                      bot.files, "staff " + bot.digest, Author::staff, hooks);
      // One that cannot start would give everyone its marks.
      if (const std::optional<InputError> failure =
              lab::try_programs(league_.registry(), conditions_, agent->programs(), {agent->spec()}, 1, hooks)
                  .front())
        throw InputError(*failure);
      return agent;
    } catch (const HostError& error) {
      throw InputError(error.cause());
    }
  };
  return with_place("the staff bot " + in_quotes(bot.name),
                    [&] { return made_once(staff_, bot.digest, make); });
}

void Arena::keep_only(const std::set<SubmissionId>& submissions) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(uploads_, [&](const auto& upload) { return !submissions.contains(upload.first); });
}

lab::Batch Arena::batch_of(const Pairing& pairing, const AgentSpec& own, const AgentSpec& other) const {
  const bool is_trial = pairing.kind == MatchKind::trial;
  const Seed secret = pairing.kind == MatchKind::final ? seeds_.final_seed : seeds_.seed;
  const Seed drawn =
      pairing.rival == 0
          ? derive_seed(secret, name_of(pairing.kind), pairing.number)
          : derive_seed(secret, "peers",
                        (pairing.submission + pairing.rival + pairing.number) % maps_for_peers);
  lab::Batch batch{drawn & max_seed};
  for (std::size_t place = 0; place < (is_trial ? 1U : 2U); ++place) {
    lab::Fixture& fixture =
        batch.fixtures.emplace_back(lab::Fixture{.seed = batch.map_seed, .teams = {other, other}});
    fixture.teams.at(team_in(place)) = own;
    fixture.teams.insert(fixture.teams.end(), settings_->other_teams.begin(), settings_->other_teams.end());
    if (place == 1 && settings_->role) fixture.seed = derive_seed(batch.map_seed, "second match") & max_seed;
    if (is_trial) fixture.rules = trial_rules(settings_->resolved.record.rules);
  }
  return batch;
}

MatchConfig Arena::config_of(const lab::Fixture& fixture) const {
  return resolve(league_.registry(), lab::plan_of(league_.registry(), conditions_, fixture));
}

FinishedMatch Arena::finished(const lab::Batch& batch, std::size_t place, lab::Outcome outcome) const {
  MatchConfig config = config_of(batch.fixtures.at(place));
  config.seed = outcome.result.seed;
  return {team_in(place), std::move(config), std::move(outcome)};
}

std::vector<FinishedMatch> Arena::play(const Pairing& pairing, const LeagueSettings& settings,
                                       const Heartbeat& heartbeat) {
  const StaffBot* bot = settings.staff_bot(pairing.staff);
  const SharedAgent other = bot != nullptr ? staff(*bot, heartbeat) : upload(pairing.rival, heartbeat);
  const SharedAgent own = upload(pairing.submission, heartbeat);
  Programs programs = own->programs();
  programs.include(other->programs());
  const lab::Batch batch = batch_of(pairing, own->spec(), other->spec());
  const lab::BatchMap map =
      maps_.of({batch.map_seed, {{.teams = std::vector<AgentSpec>(conditions_.teams)}}}, player_);
  std::vector<FinishedMatch> matches;
  matches.reserve(batch.fixtures.size());
  for (const lab::Fixture& fixture : batch.fixtures)
    matches.push_back(finished(batch, matches.size(), player_.play(fixture, map, heartbeat, programs)));
  if (!own->is_intact() || !other->is_intact()) {
    const std::scoped_lock lock(mutex_);
    uploads_.clear();
    staff_.clear();
    throw std::runtime_error("the agents' copies in the cache were removed during a match");
  }
  check_staff_played(settings, pairing, matches);
  return matches;
}

}  // namespace holmgang::league
