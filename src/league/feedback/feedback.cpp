#include "league/feedback/feedback.hpp"

#include "core/cores.hpp"
#include "core/csv.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/workers.hpp"
#include "lab/report/report_page.hpp"
#include "league/feedback/feedback_data.hpp"
#include "league/teachers_files.hpp"

namespace holmgang::league {
namespace {

std::string feedback_file_name(const Member& member) {
  return numbered_name(member.id, member.student.name) + ".html";
}

void write_feedback_page(const std::filesystem::path& path, const Member& member, FeedbackData& data) {
  data.json.set("student", member.student.name);
  SafeFile file(path);
  lab::write_report_page(
      "feedback", [&](lab::JsonStream& json) { json.value(data.json); },
      [&](std::string_view text) { file.write(text); }, data.replay_page);
  file.commit();
}

}  // namespace

std::vector<FeedbackFile> write_feedback(const League& league, const std::filesystem::path& folder,
                                         const FeedbackOptions& options) {
  const std::shared_ptr<const Overview> overview = league.overview();
  std::vector<Value::List> index{{"name", "email", "team", "status", "mark", "file", "path"}};
  const std::string heading = csv_line(index.front());
  make_folder(folder);
  check_writable_as(folder / feedback_index_name, "an index of feedback",
                    [&](std::string_view text) { return text.find(heading) != std::string_view::npos; });

  std::vector<FeedbackFile> files;
  for (const Entry& entry : overview->roll) {
    const Value mark = entry.mark ? Value(*entry.mark) : Value();
    for (const Member& member : entry.members) {
      const Student& student = member.student;
      const std::filesystem::path path = folder / feedback_file_name(member);
      check_writable_as(path, ".html");
      files.push_back({student.name, path});
      index.push_back({student.name, student.email, student.team, name_of(entry.status), mark,
                       path.filename().string(), whole_path(path).string()});
    }
  }
  Workers(usable_cores())
      .run(
          static_cast<int>(overview->roll.size()),
          [&](int place) {
            const OneCore one_core;
            const Entry& entry = overview->roll[place];
            FeedbackData data = feedback_for(league, *overview, entry, options.replays);
            for (const Member& member : entry.members)
              write_feedback_page(folder / feedback_file_name(member), member, data);
          },
          options.heartbeat);
  write_file(folder / feedback_index_name, spreadsheet(index));
  return files;
}

}  // namespace holmgang::league
