#include "league/founding.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include "holmgang/core/files.hpp"
#include "hosting/process/descriptor.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/run.hpp"
#include "league/teachers_files.hpp"

namespace holmgang::league {
namespace {

std::string link_to(const std::string& url, const std::string& token) {
  return fmt::format("{}/#{}", url, token);
}

/// Files that only their owner may read. They are removed again unless they are kept.
class NewFiles {
 public:
  NewFiles() = default;
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles() {
    std::error_code ignored;
    for (const std::filesystem::path& file : files_) std::filesystem::remove(file, ignored);
  }

  /// It is empty. Throws InputError if there is one.
  const std::filesystem::path& make(const std::filesystem::path& file) {
    if (!Descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)))
      throw InputError(fmt::format("{}: {}", file.string(), std::generic_category().message(errno)));
    return files_.emplace_back(file);
  }
  void keep() { files_.clear(); }

 private:
  Paths files_;
};

/// It is written within the transaction, so that no student has a link that nobody knows.
void write_links(Database database, const std::vector<Member>& members, const std::string& url,
                 const std::filesystem::path& file) {
  std::vector<Value::List> rows{{"name", "email", "team", "link"}};
  rows.reserve(members.size() + 1);
  for (const auto& [id, entrant, student] : members)
    rows.push_back({student.name, student.email, student.team, link_to(url, issue_link(database, id))});
  write_file(file, spreadsheet(rows));
}

}  // namespace

std::string found_league(const Registry& registry, const std::filesystem::path& folder, LeaguePlan plan,
                         const Roster& roster) {
  check_hidden_from_agents(folder);
  for (const std::string_view name : {settings_name, database_name, links_name}) {
    if (is_present(folder / name))
      throw InputError(
          fmt::format("{} exists; choose another folder, or add students with `holmgang league roster`",
                      (folder / name).string()));
  }
  const std::vector<std::string> ladder = first_staff(registry, plan);
  const SharedMap map =
      !plan.spec.map.empty() && names_a_file(registry, plan.spec.map) ? load_map(plan.spec.map) : nullptr;
  if (map) plan.spec.map = "league.hmap";
  const std::string text = first_settings(registry, plan, ladder);

  if (!is_folder(folder)) {
    make_folder(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
  }
  NewFiles files;
  if (map) write_file(files.make(folder / plan.spec.map), encode_map(*map));
  Paths sources;
  const LeagueSettings settings = parse_settings(registry, folder, text, sources);
  write_file(files.make(folder / settings_name), text);
  std::string token;
  Store::create(files.make(folder / database_name), settings.conditions.game, [&](Database database) {
    token = issue_link(database, the_teacher);
    write_links(database, enrol(database, roster, false).added, settings.url,
                files.make(folder / links_name));
  });
  files.keep();
  return link_to(settings.url, token);
}

Enrolment update_roster(League& league, const Roster& roster, bool drops) {
  const std::shared_ptr<const LeagueSettings> settings = league.settings();
  Enrolment enrolment;
  NewFiles files;
  league.store().write([&](Database database) {
    enrolment.changes = enrol(database, roster, drops);
    const std::vector<Member> members = read_members(database);
    for (const Extension& extension : settings->extensions)
      with_place(extension.origin + ": with this roster",
                 [&] { return members_called(members, extension.who); });
    if (enrolment.changes.added.empty()) return;
    for (int number = 2; enrolment.links.empty() || is_present(enrolment.links); ++number)
      enrolment.links = league.folder() / fmt::format("links-{}.csv", number);
    write_links(database, enrolment.changes.added, settings->url, files.make(enrolment.links));
  });
  files.keep();
  return enrolment;
}

std::string renew_link(League& league, StudentId student) {
  std::string token;
  league.store().write([&](Database database) { token = issue_link(database, student); });
  return link_to(league.settings()->url, token);
}

}  // namespace holmgang::league
