#pragma once

#include <functional>
#include <mutex>

#include "holmgang/core/error.hpp"
#include "holmgang/core/random.hpp"
#include "lab/store/sqlite.hpp"
#include "league/records.hpp"

// league.db. The other files here read and write its tables, within a transaction of the Store.
namespace holmgang::league {

using Database = const lab::Connection&;
using lab::Statement;

/// For any number of threads and processes.
class Store {
 public:
  /// Throws InputError if it is not a league's database, or a newer Holmgang's.
  explicit Store(const std::filesystem::path& file);
  /// Makes the tables in an empty file, and calls `fill` in the same transaction.
  static void create(const std::filesystem::path& file, const std::string& game,
                     const std::function<void(Database)>& fill);

  /// `work` sees the database as it is at one moment.
  template <class Work>
  auto read(const Work& work) {
    std::optional<decltype(work(connection_))> result;
    transact("BEGIN", [&](Database database) { result.emplace(work(database)); });
    return std::move(result).value();  // NOLINT(bugprone-unchecked-optional-access)
  }
  /// It is on the disk when this returns. If it throws, nothing has changed.
  void write(const std::function<void(Database)>& work) { transact("BEGIN IMMEDIATE", work); }

 private:
  explicit Store(lab::Connection connection);
  void transact(const char* begin, const std::function<void(Database)>& work);

  std::mutex mutex_;
  lab::Connection connection_;
};

struct LeagueRow {
  std::string game;
  Seed seed = 0, final_seed = 0;  ///< Both are secret.
  /// If the teacher has called the final: the last upload that there was then.
  std::optional<SubmissionId> final_through;
  std::int64_t revision = 0;  ///< It grows with each change to the students, the uploads or this row.
  MatchId last_match = 0;
};

LeagueRow league_row(Database database);
void note_revision(Database database);
/// Makes the final due for all the uploads that there are, whatever the deadline.
void call_final(Database database);

Time present_time();
inline std::int64_t stored_time(Time time) { return time.time_since_epoch().count(); }
inline Time read_time(Statement& row) { return Time(std::chrono::seconds(row.integer())); }

/// An enumeration is stored by its name.
template <class Enumeration>
Enumeration read_name(Statement& row) {
  const std::string text = row.text();
  constexpr auto names = names_of(Enumeration{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (text == names.at(i)) return static_cast<Enumeration>(i);
  }
  throw InputError("the league's database is damaged");
}

}  // namespace holmgang::league
