#include "league/league.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "hosting/programs/sandbox.hpp"
#include "league/marks/history.hpp"
#include "league/settings/settings_watch.hpp"
#include "league/situation.hpp"
#include "league/store/students.hpp"

namespace holmgang::league {
namespace {

std::filesystem::path existing_league(const std::filesystem::path& folder) {
  if (!is_file(folder / database_name))
    throw InputError(
        fmt::format("{} has no {}; `holmgang league new` makes a league", folder.string(), database_name));
  check_hidden_from_agents(folder);
  return whole_path(folder);
}

void check_against(Store& store, const std::filesystem::path& folder, const LeagueSettings& settings) {
  if (const std::string game = store.read(league_row).game; game != settings.conditions.game)
    throw InputError(fmt::format("{}: this league plays {}; for another game, make a new league",
                                 (folder / settings_name).string(), game));
  const std::vector<Member> members = store.read(read_members);
  for (const Extension& extension : settings.extensions)
    with_place(extension.origin, [&] { return members_called(members, extension.who); });
}

}  // namespace

void check_hidden_from_agents(const std::filesystem::path& folder) {
  if (is_system_path(real_path(folder)))
    throw InputError(
        folder.string() +
        ": every sandbox shows this folder, so students' code could read it; keep the league elsewhere");
}

std::vector<Member> members_called(const std::vector<Member>& members, const std::string& who) {
  std::vector<Member> called;
  std::ranges::copy_if(members, std::back_inserter(called),
                       [&](const Member& member) { return is_called(member.student, who); });
  if (std::ranges::any_of(called,
                          [&](const Member& member) { return member.entrant != called.front().entrant; }))
    throw InputError(in_quotes(who) + " stands for several entrants; give a student's email");
  if (!called.empty()) return called;
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const Member& member : members) names.push_back(member.student.name);
  throw InputError(unknown_name("student or team", who, names));
}

struct League::State {
  const Registry& registry;
  std::filesystem::path folder;
  Store store{folder / database_name};
  SettingsWatch watch{registry, folder,
                      [this](const LeagueSettings& read) { check_against(store, folder, read); }};
  std::mutex mutex;  ///< Of the two below.
  std::shared_ptr<const Situation> situation;
  std::chrono::steady_clock::time_point ignores_matches_until;

  History history(EntrantId entrant) {
    const std::shared_ptr<const LeagueSettings> settings = watch.settings();
    return store.read([&](Database database) {
      std::vector<Member> members = read_members(database);
      std::erase_if(members, [&](const Member& member) { return member.entrant != entrant; });
      return history_of(read_submissions(database, entrant, Logs::with), settings->deadline_of(members),
                        settings->setup);
    });
  }
};

League::League(const Registry& registry, const std::filesystem::path& folder)
    : state_(new State{registry, existing_league(folder)}) {}
League::~League() = default;

const Registry& League::registry() const { return state_->registry; }
const std::filesystem::path& League::folder() const { return state_->folder; }
const GameEntry& League::game() const { return registry().game(settings()->conditions.game); }
std::shared_ptr<const LeagueSettings> League::settings() const { return state_->watch.settings(); }
std::string League::settings_error() const { return state_->watch.error(); }
Store& League::store() const { return state_->store; }

std::vector<Member> League::members() const { return store().read(read_members); }

std::optional<Holder> League::holder_of(std::string_view token) const {
  return store().read([&](Database database) { return read_holder(database, token); });
}

Receipt League::submit(const Upload& upload) {  // NOLINT(readability-make-member-function-const)
  const std::int64_t quota = settings()->quota;
  const FileDigests digests = digests_of(upload.files);
  std::pair<SubmissionId, bool> added;
  store().write([&](Database database) { added = add_submission(database, upload, digests, quota); });
  return {submission(added.first).value_or(Submission{}), added.second};
}

std::vector<Submission> League::history(EntrantId entrant) const {
  return state_->history(entrant).submissions;
}

std::optional<Submission> League::submission(SubmissionId id) const {
  for (Submission& one : history(store().read([&](Database database) { return owner_of(database, id); }))) {
    if (one.id == id) return std::move(one);
  }
  return std::nullopt;
}

Files League::files(SubmissionId id) const {
  return store().read([&](Database database) { return read_files(database, id); });
}

std::shared_ptr<const Situation> League::situation() const {
  using std::chrono::steady_clock;
  // New matches alone get at most a twentieth of a core for rating.
  constexpr int rests_for_each_rating = 20;
  const std::scoped_lock lock(state_->mutex);
  const std::shared_ptr<const LeagueSettings> present = settings();
  const LeagueRow row = store().read(league_row);
  const steady_clock::time_point start = steady_clock::now();
  if (const std::shared_ptr<const Situation>& last = state_->situation;
      last && last->settings == present && last->league.revision == row.revision &&
      present_time() <= last->next_deadline.value_or(Time::max()) &&
      (last->league.last_match == row.last_match || start < state_->ignores_matches_until))
    return last;
  state_->situation = std::make_shared<const Situation>(read_situation(store(), present));
  state_->ignores_matches_until =
      steady_clock::now() +
      std::min<steady_clock::duration>((steady_clock::now() - start) * rests_for_each_rating,
                                       std::chrono::seconds(3));
  return state_->situation;
}

std::shared_ptr<const Overview> League::overview() const {
  const std::shared_ptr<const Situation> whole = situation();
  return {whole, &whole->overview};
}

std::vector<MatchSummary> League::matches(EntrantId entrant, Reader reader, int most) const {
  const bool with_final = reader == Reader::teacher || situation()->is_closed();
  const bool aliases = settings()->aliases;
  return store().read([&](Database database) {
    std::vector<MatchSummary> found;
    for (const MatchId id : matches_of(database, entrant, with_final, most)) {
      if (std::optional<MatchSummary> one = read_match(database, id, aliases))
        found.push_back(std::move(*one));
    }
    return found;
  });
}

std::optional<MatchSummary> League::match(MatchId id, Reader reader) const {
  const bool aliases = settings()->aliases;
  std::optional<MatchSummary> found =
      store().read([&](Database database) { return read_match(database, id, aliases); });
  if (found && found->kind == MatchKind::final && reader == Reader::student && !situation()->is_closed())
    return std::nullopt;
  return found;
}

std::string League::replay(MatchId id) const {
  const StoredPlay play = store().read([&](Database database) { return read_play(database, id); });
  return with_place(fmt::format("match {}", id), [&] {
    return rebuilt_replay(registry(), play, match(id, Reader::teacher).value_or(MatchSummary{}));
  });
}

}  // namespace holmgang::league
