#include "league/store/submissions.hpp"

#include <fmt/core.h>

#include <set>

#include "holmgang/core/unicode.hpp"
#include "league/digest.hpp"

namespace holmgang::league {
namespace {

void check_rate(Database database, EntrantId entrant, Time now) {
  struct Rate {
    int uploads;
    std::chrono::seconds period;
    const char* name;
  };
  for (const Rate& rate :
       {Rate{200, std::chrono::hours(24), "day"}, Rate{10, std::chrono::minutes(1), "minute"}}) {
    // An upload from the future, after the clock was set back, counts for nothing.
    Statement oldest(database,
                     "SELECT time FROM submissions WHERE entrant = ? AND sender <> 0 AND time <= ? ORDER BY "
                     "number DESC LIMIT 1 OFFSET ?");
    if (!oldest.with(entrant, stored_time(now), rate.uploads - 1).next()) continue;
    const std::chrono::seconds wait = read_time(oldest) + rate.period - now;
    if (wait.count() <= 0) continue;
    throw RateLimited(
        fmt::format("you may upload {} times a {}; try again in {} s", rate.uploads, rate.name, wait.count()),
        wait);
  }
}

/// A file that comes again unchanged takes only the room of its name.
void check_quota(Database database, EntrantId entrant, std::int64_t quota) {
  constexpr int bytes_for_a_row = 64;
  Statement used(database, R"(
WITH own AS (SELECT path, content FROM submissions JOIN files ON submission = id WHERE entrant = ?)
SELECT (SELECT sum(length(path) + ?) FROM own) + (SELECT sum(length(bytes)) FROM contents WHERE id IN (SELECT content FROM own)))");
  if (used.with(entrant, bytes_for_a_row).only_integer() <= quota) return;
  throw InputError(
      fmt::format("this would take your uploads past their quota of {} MiB; leave out large files that have "
                  "changed, or ask your teacher",
                  quota >> 20U));
}

void add_files(Database database, SubmissionId id, const Files& files, const FileDigests& digests) {
  Statement find(database, "SELECT id FROM contents WHERE digest = ?");
  Statement add(database, "INSERT INTO contents (digest, bytes) VALUES (?, ifnull(?, x'')) RETURNING id");
  Statement name(database, "INSERT INTO files VALUES (?, ?, ?)");
  auto digest = digests.begin();
  for (const auto& [path, bytes] : files) {
    std::int64_t content = find.with(*digest).only_integer();
    if (content == 0) content = add.with(*digest, lab::Blob{bytes}).only_integer();
    name.with(id, path, content).run();
    ++digest;
  }
}

}  // namespace

std::vector<StoredSubmission> read_submissions(Database database, EntrantId entrant, Logs logs) {
  Statement row(database,
                fmt::format("SELECT u.id, number, time, u.name, s.name, bytes, trial, error, {}, "
                            "trial_match, setup FROM submissions u "
                            "LEFT JOIN students s ON s.id = sender WHERE u.entrant = ? ORDER BY number DESC",
                            logs == Logs::with ? "log" : "''"));
  std::vector<StoredSubmission> found;
  for (row.with(entrant); row.next();) {
    found.push_back({{.id = row.integer(),
                      .entrant = entrant,
                      .number = row.small_integer(),
                      .time = read_time(row),
                      .name = row.text(),
                      .sender = row.text(),
                      .bytes = row.integer(),
                      .trial = read_name<Trial>(row),
                      .error = row.text(),
                      .log = row.text(),
                      .trial_match = row.integer()},
                     row.text()});
  }
  return found;
}

EntrantId owner_of(Database database, SubmissionId submission) {
  return Statement(database, "SELECT entrant FROM submissions WHERE id = ?").with(submission).only_integer();
}

Files read_files(Database database, SubmissionId submission) {
  Statement row(database, "SELECT path, bytes FROM files JOIN contents ON id = content WHERE submission = ?");
  Files files;
  for (row.with(submission); row.next();) {
    const std::string path = row.text();
    // They are written into folders, and the file may be a stranger's.
    if (path.empty() || path.starts_with('/') || ("/" + path + "/").find("/../") != std::string::npos)
      throw InputError(database.path().string() + ": the database is damaged");
    files[path] = row.text();
  }
  return files;
}

FileDigests digests_of(const Files& files) {
  FileDigests digests;
  digests.reserve(files.size());
  for (const auto& [path, bytes] : files) digests.push_back(digest_of(bytes));
  return digests;
}

std::pair<SubmissionId, bool> add_submission(Database database, const Upload& upload,
                                             const FileDigests& digests, std::int64_t quota) {
  if (Statement(database, "SELECT count(*) FROM entrants WHERE id = ?").with(upload.entrant).only_integer() ==
      0)
    throw InputError("there is no such entrant");
  std::string listing = upload.refusal;
  std::size_t size = 0, place = 0;
  for (const auto& [path, bytes] : upload.files) {
    listing += fmt::format("{} {}\n", digests.at(place++), path);
    size += bytes.size();
  }
  const std::string digest = digest_of(listing);
  const Time now = present_time();
  if (upload.sender != 0) {
    check_rate(database, upload.entrant, now);
  } else {
    Statement imports(
        database,
        "SELECT digest, id FROM submissions WHERE entrant = ? AND sender = 0 ORDER BY number DESC LIMIT ?");
    for (imports.with(upload.entrant, upload.may_go_back ? 1 : -1); imports.next();) {
      if (imports.text() == digest) return {imports.integer(), false};
    }
  }
  constexpr std::size_t longest_name = 255;
  const SubmissionId id =
      Statement(
          database,
          "INSERT INTO submissions (entrant, number, time, sender, name, bytes, digest) VALUES (?1, (SELECT "
          "count(*) + 1 FROM submissions WHERE entrant = ?1), ?, ?, ?, ?, ?) RETURNING id")
          .with(upload.entrant, stored_time(now), upload.sender,
                without_controls(upload.name.substr(0, longest_name)), size, digest)
          .only_integer();
  if (!upload.refusal.empty()) write_verdict(database, id, {Trial::broken, upload.refusal}, "", 0);
  add_files(database, id, upload.files, digests);
  if (upload.sender != 0) check_quota(database, upload.entrant, quota);
  note_revision(database);
  return {id, true};
}

void move_submissions(Database database, const std::vector<EntrantId>& from, EntrantId to) {
  std::set<SubmissionId> ids;
  for (const EntrantId entrant : from) {
    for (const StoredSubmission& one : read_submissions(database, entrant, Logs::without))
      ids.insert(one.submission.id);
  }
  Statement move(database, "UPDATE submissions SET entrant = ?, number = ? WHERE id = ?");
  for (int number = 0; const SubmissionId id : ids) move.with(to, ++number, id).run();
}

void write_verdict(Database database, SubmissionId submission, const Verdict& verdict,
                   const std::string& setup, MatchId match) {
  Statement(database,
            "UPDATE submissions SET trial = ?, setup = ?, trial_match = ?, error = ?, log = ? WHERE id = ?")
      .with(name_of(verdict.trial), setup, match, verdict.error, verdict.log, submission)
      .run();
  note_revision(database);
}

bool reopen_trial(Database database, SubmissionId submission, const std::string& setup) {
  note_revision(database);
  return Statement(database,
                   "UPDATE submissions SET trial = 'waiting' WHERE id = ? AND setup <> ? RETURNING id")
             .with(submission, setup)
             .only_integer() != 0;
}

}  // namespace holmgang::league
