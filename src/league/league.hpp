#pragma once

#include <memory>

#include "league/intake/archive.hpp"
#include "league/settings/settings.hpp"

namespace holmgang::league {

class Store;
struct Situation;

inline constexpr std::string_view database_name = "league.db", links_name = "links.csv";

struct Upload {
  EntrantId entrant = 0;
  /// None for the teacher's import, which is never late and has no rate limit or quota.
  StudentId sender = 0;
  std::string name;  ///< Of the file, for the history.
  Files files;       ///< As from `unpack_upload`. Whether they make an agent is for the trial to say.
  /// For an import that could not be unpacked, in place of files. It is kept as broken, with this error.
  std::string refusal;
  /// For an import: whether files that were imported before the last import are added again.
  bool may_go_back = false;
};

struct Receipt {
  Submission submission;
  bool is_new = true;  ///< False for an import of files that were imported before, as this submission.
};

/// An upload that comes too soon after others.
class RateLimited : public InputError {
 public:
  RateLimited(const std::string& message, std::chrono::seconds wait) : InputError(message), wait_(wait) {}
  std::chrono::seconds wait() const { return wait_; }

 private:
  std::chrono::seconds wait_;
};

/// Students do not see the final's matches while anyone can still upload, since its maps are secret.
enum class Reader : std::uint8_t { student, teacher };

/// Throws InputError if a league there would be open to students' code.
void check_hidden_from_agents(const std::filesystem::path& folder);

/// Those for whom `is_called` holds. Throws InputError unless there are some, all of one entrant.
std::vector<Member> members_called(const std::vector<Member>& members, const std::string& who);

/// A league's folder. Any number of threads and processes may use it at once, and each sees the others' work.
/// A full disk or the like throws std::runtime_error, and changes nothing.
class League {
 public:
  /// Throws InputError if it is no league, or league.toml has a fault.
  League(const Registry& registry, const std::filesystem::path& folder);
  League(const League&) = delete;
  League& operator=(const League&) = delete;
  ~League();

  const Registry& registry() const;
  /// It is absolute.
  const std::filesystem::path& folder() const;
  const GameEntry& game() const;
  /// It follows the teacher's edits. While the file has a fault, the last good settings hold.
  std::shared_ptr<const LeagueSettings> settings() const;
  /// That fault, or empty.
  std::string settings_error() const;

  /// In the roster's order.
  std::vector<Member> members() const;
  /// None for a token that is unknown or revoked.
  std::optional<Holder> holder_of(std::string_view token) const;

  /// It is on the disk when this returns. Throws RateLimited, or InputError past the quota.
  Receipt submit(const Upload& upload);
  /// Newest first, with logs.
  std::vector<Submission> history(EntrantId entrant) const;
  std::optional<Submission> submission(SubmissionId id) const;
  /// As they were handed in.
  Files files(SubmissionId id) const;

  /// The roll, the leaderboard and the queue. Uploads and trials show at once, and matches within moments.
  std::shared_ptr<const Overview> overview() const;

  /// The entrant's newest `most`, newest first, of all its uploads.
  std::vector<MatchSummary> matches(EntrantId entrant, Reader reader, int most) const;
  std::optional<MatchSummary> match(MatchId id, Reader reader) const;
  /// The `.hreplay` file, for `Replay::decode`, with the journals, drawings and errors of BOTH sides. It
  /// plays the stored orders again, which takes as long as a match of built-in bots. Throws InputError.
  std::string replay(MatchId id) const;

  /// For the referee and the teacher's commands.
  Store& store() const;
  std::shared_ptr<const Situation> situation() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace holmgang::league
