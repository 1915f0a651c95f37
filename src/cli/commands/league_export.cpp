#include <fmt/core.h>

#include <algorithm>

#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/environment.hpp"
#include "league/store/students.hpp"
#include "league/teachers_files.hpp"

namespace holmgang::cli {
namespace {

/// Oldest first. One upload is the one that plays, or else the last.
std::vector<league::Submission> uploads_to_export(const league::League& opened, const league::Entry& entry,
                                                  bool all) {
  if (!all)
    return entry.latest ? std::vector{entry.playing.value_or(*entry.latest)}
                        : std::vector<league::Submission>{};
  std::vector<league::Submission> history = opened.history(entry.id);
  std::ranges::reverse(history);
  return history;
}

void write_upload(const league::Files& files, const std::filesystem::path& folder) {
  make_folder(folder);
  for (const auto& [path, bytes] : files) {
    make_folder((folder / path).parent_path());
    write_file(folder / path, bytes);
  }
}

int export_uploads(const Invocation& invocation) {
  const league::League opened(invocation.registry, invocation.text("DIR"));
  const std::filesystem::path folder = invocation.text("--output");
  if (is_present(folder) && !(is_folder(folder) && std::filesystem::is_empty(folder)))
    throw InputError(folder.string() + " is not an empty folder; choose another name, or remove it first");
  const league::EntrantId only =
      invocation.has("STUDENT")
          ? league::members_called(opened.members(), invocation.text("STUDENT")).front().entrant
          : 0;
  const bool all = invocation.has("--all");
  std::vector<league::Entry> entries = opened.overview()->roll;
  if (all) std::ranges::copy(opened.store().read(league::read_former_entrants), std::back_inserter(entries));
  make_folder(folder);
  std::vector<Row> rows{{"name", "upload", "time", "sender", "file", "trial", "late", "plays", "folder"}};
  for (const league::Entry& entry : entries) {
    if (only != 0 && entry.id != only) continue;
    for (const league::Submission& upload : uploads_to_export(opened, entry, all)) {
      const std::string place =
          league::numbered_name(entry.id, entry.name) + (all ? fmt::format("/{}", upload.number) : "");
      write_upload(opened.files(upload.id), folder / place);
      rows.push_back({entry.name, upload.number, opened.settings()->local_time(upload.time), upload.sender,
                      upload.name, name_of(upload.trial), upload.is_late, upload.is_playing, place});
    }
  }
  const std::string list = folder / "uploads.csv";
  write_file(list, league::spreadsheet(rows));
  if (invocation.has("--json")) {
    print_json(Value::Object{{"file", list}, {"uploads", rows.size() - 1}});
  } else {
    fmt::print("Wrote {}, and {} with their times.\n", counted(std::ssize(rows) - 1, "upload"),
               printable(list));
  }
  return 0;
}

}  // namespace

Command league_export_command() {
  return {"league export",
          "Write the students' code into a folder",
          {league_folder_argument(),
           league_student_argument(Count::optional),
           {"-o,--output", "FOLDER", "A new or empty folder", Count::one},
           {"--all", "", "Every upload, and not only the one that plays"},
           json_flag()},
          "league export ai101 -o code",
          export_uploads};
}

}  // namespace holmgang::cli
