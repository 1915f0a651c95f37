#include "league/feedback/feedback.hpp"

#include <fmt/core.h>

#include "core/cores.hpp"
#include "core/csv.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/workers.hpp"
#include "lab/report/report_page.hpp"
#include "league/feedback/feedback_data.hpp"
#include "league/intake/name_keys.hpp"
#include "league/store/store.hpp"

namespace holmgang::league {
namespace {

/// As in "017-zoe-obrien.html". The number makes it distinct, and any file system or mail program takes it.
std::string feedback_file_name(const Member& member) {
  constexpr std::size_t longest = 48;
  std::string name = fmt::format("{:03}", member.id);
  for (const std::string_view word : split(member.student.name, ' ')) {
    std::string letters = name_key(word);
    std::erase_if(letters, [](unsigned char c) { return c >= 0x80; });
    if (!letters.empty() && name.size() + letters.size() < longest) name += "-" + letters;
  }
  return name + ".html";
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
  const std::string heading =
      csv_line(std::array<Value, 7>{"name", "email", "team", "status", "mark", "file", "path"});
  make_folder(folder);
  check_writable_as(folder / feedback_index_name, "an index of feedback",
                    [&](std::string_view text) { return text.find(heading) != std::string_view::npos; });

  std::vector<FeedbackFile> files;
  std::string index = "\xef\xbb\xbf" + heading;  // Without a BOM, Excel and Word misread the names.
  for (const Entry& entry : overview->roll) {
    for (const Member& member : entry.members) {
      const Student& student = member.student;
      const std::filesystem::path path = folder / feedback_file_name(member);
      check_writable_as(path, ".html");
      files.push_back({student.name, path});
      index += csv_line(std::array<Value, 7>{
          student.name, student.email, student.team, std::string(stored_name(entry.status)),
          entry.mark ? Value(*entry.mark) : Value(), path.filename().string(), whole_path(path).string()});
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
  write_file(folder / feedback_index_name, index);
  return files;
}

}  // namespace holmgang::league
