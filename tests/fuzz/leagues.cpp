// The targets for a league's rosters and uploads.

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "league/intake/bulk_owners.hpp"
#include "mutators.hpp"
#include "zips.hpp"

namespace holmgang::fuzz {
namespace {

std::vector<std::string> roster_seeds() {
  return {"Ada Lovelace\nJosé Müller <jm@x.org>\nAda Lovelace\n", "Lovelace, Ada\nLee, Ann\n",
          "Class\n\nFirst name;Last name;Email;Team\nAnn;Lee;a@x.org;Red\nAnn;Lee;b@x.org;red\n",
          "Student,ID,SIS User ID\n Points Possible,,\n\"Lee, Ann\",7,s7\n\"Student, Test\",9,\n",
          "identifier,github_username,github_id,name\nAnn Lee,ann-l,1,\nb@x.org,,,Bo\n"};
}

void read_class(std::string_view input) {
  std::vector<league::Member> members;
  for (const league::Student& student : league::read_roster(as_file("class.csv", input)).students)
    members.push_back({.entrant = std::ssize(members) + 1, .student = student});
  const league::Owners owners(members);
  for (const league::Member& member : members) {
    const auto has_its_name = [&](const league::Member& other) {
      return other.student.name == member.student.name;
    };
    require(std::ranges::count_if(members, has_its_name) == 1, "each student has a name of their own");
    require(owners.called(member.student.name).contains(member.entrant), "a student is found by that name");
  }
}

// An upload is a zip, or a list of its members, which gets past the checksums.

std::vector<std::string> upload_seeds() {
  const std::string plain =
      "a/bot.py\nimport b\n--\na/.git/HEAD\n\n--\na/e/pyvenv.cfg\n\n--\na\\e\\bin\\x\n\n--\n";
  return {plain, zip_of(plain), "Ann Lee_7_assignsubmission_file_/in.zip\n" + zip_of("./b\x82.py\n1"),
          "leeann_LATE_7_8_bot-1.py\n\n--\nleeann_LATE_7_9_b-2.py\n\n--\nhw-ann/a.py\n\n--\nhw-bo/a.py\n"};
}

void require_safe(const league::Files& files) {
  require(!files.empty() && files.size() <= league::most_upload_files,
          "an upload has files, but not too many");
  for (const auto& [path, bytes] : files) {
    for (const std::string_view part : split(path, '/')) {
      require(!is_one_of(part, {"", ".", ".."}) && printable(part) == part, "a path stays within its folder");
      const std::size_t start = part.data() - path.data();
      require(start == 0 || !files.contains(path.substr(0, start - 1)), "no file is also a folder");
    }
  }
}

void read_upload(std::string_view input) {
  const std::string zip = input.starts_with("PK") ? std::string(input) : zip_of(input);
  const std::vector<league::BulkEntry> entries = league::bulk_entries(league::list_zip(zip));
  league::Owners({{.entrant = 1, .student = {.name = "Ann Lee", .ids = {{"ID", "7"}}}}})
      .of(entries, "hw-submissions");
  for (const league::BulkEntry& entry : entries) require_safe(league::unpack_entry(entry));
  require_safe(league::unpack_upload("bot.zip", zip));
}

}  // namespace

const Target roster_target{"roster", roster_seeds, mutate_text, read_class};
const Target upload_target{"upload", upload_seeds, mutate_text, read_upload};

}  // namespace holmgang::fuzz
