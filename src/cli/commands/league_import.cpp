#include <fmt/format.h>

#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "league/intake/bulk_import.hpp"

namespace holmgang::cli {
namespace {

league::ImportOptions league_import_options(const Invocation& invocation) {
  league::ImportOptions options{.is_dry_run = invocation.has("--dry-run")};
  for (const std::string& match : invocation.all("--match")) {
    const std::size_t sign = match.rfind('=');
    if (sign == std::string::npos)
      throw InputError("--match: expected ENTRY=STUDENT, not " + in_quotes(match));
    options.owners[normalised(match.substr(0, sign))] = normalised(match.substr(sign + 1));
  }
  return options;
}

Value import_document(const league::ImportReport& report) {
  const auto texts = [](const std::vector<std::string>& all) { return Value::List(all.begin(), all.end()); };
  const auto left = [&](const std::vector<league::LeftEntry>& entries) {
    Value::List list;
    list.reserve(entries.size());
    for (const auto& [entry, reason, candidates] : entries)
      list.emplace_back(
          Value::Object{{"entry", entry}, {"reason", reason}, {"candidates", texts(candidates)}});
    return list;
  };
  Value::List imported;
  imported.reserve(report.imported.size());
  for (const league::ImportedEntry& entry : report.imported) {
    imported.emplace_back(Value::Object{{"name", entry.entrant},
                                        {"entry", entry.entry},
                                        {"files", texts(entry.files)},
                                        {"error", entry.error.empty() ? Value() : Value(entry.error)},
                                        {"late", entry.is_late},
                                        {"new", entry.is_new ? Value(*entry.is_new) : Value()}});
  }
  return Value::Object{{"imported", std::move(imported)},
                       {"unmatched", left(report.unmatched)},
                       {"passed_over", left(report.passed_over)},
                       {"absent", texts(report.absent)}};
}

void print_left_entries(std::string_view title, const std::vector<league::LeftEntry>& entries) {
  if (entries.empty()) return;
  fmt::print("\n{}:\n", title);
  for (const auto& [entry, reason, candidates] : entries) {
    const std::string names = candidates.empty() ? "" : fmt::format(": {}", fmt::join(candidates, "; "));
    fmt::print("  {}\n", printable(fmt::format("{}: {}{}", entry, reason, names)));
  }
}

void print_import(const league::ImportReport& report, const Invocation& invocation) {
  std::vector<Row> rows{{"entrant", "entry", "holds"}};
  rows.reserve(report.imported.size() + 1);
  std::int64_t added = 0;
  for (const league::ImportedEntry& entry : report.imported) {
    const bool is_new = entry.is_new.value_or(true);
    added += is_new ? 1 : 0;
    const std::string holds =
        entry.error.empty() ? counted(std::ssize(entry.files), "file") : "broken: " + entry.error;
    rows.push_back({entry.entrant, entry.entry,
                    holds + (entry.is_late ? ", late" : "") + (is_new ? "" : ", as before")});
  }
  if (!report.imported.empty()) print_table(rows);
  print_left_entries("Passed over", report.passed_over);
  print_left_entries("Not matched", report.unmatched);
  if (!report.unmatched.empty())
    fmt::print("To say whose an entry is, import again with --match 'ENTRY=STUDENT'.\n");
  if (!report.absent.empty()) fmt::print("\nNothing was taken for:\n");
  for (const std::string& name : report.absent) fmt::print("  {}\n", printable(name));
  if (invocation.has("--dry-run")) return fmt::print("\nThis was a dry run, so nothing was added.\n");
  fmt::print("\nAdded {}.\n", counted(added, "submission"));
  if (added > 0)
    fmt::print("Next: {} league run {}\n", invocation.program, printable(invocation.text("DIR")));
}

int import_into_league(const Invocation& invocation) {
  const league::ImportOptions options = league_import_options(invocation);
  league::League opened(invocation.registry, invocation.text("DIR"));
  const league::ImportReport report = league::import_download(opened, invocation.text("DOWNLOAD"), options);
  if (invocation.has("--json")) {
    print_json(import_document(report));
  } else {
    print_import(report, invocation);
  }
  return report.imported.empty() ? 1 : 0;
}

}  // namespace

Command league_import_command() {
  return {"league import",
          "Take the class's submissions from Moodle, Canvas, GitHub Classroom or a folder",
          {league_folder_argument(),
           {"DOWNLOAD", "", "A zip or a folder with everyone's submissions", Count::one},
           {"--match", "ENTRY=STUDENT", "Say whose an entry is, by name, email or id. ENTRY= leaves it out",
            Count::any},
           {"--dry-run", "", "Show what would be taken, and add nothing"},
           json_flag()},
          "league import class submissions.zip",
          import_into_league};
}

}  // namespace holmgang::cli
