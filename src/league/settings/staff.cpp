#include "league/settings/staff.hpp"

#include <fmt/ranges.h>

#include "engine/seating.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"
#include "league/digest.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

struct StaffEntry {
  std::string agent, name;
  double marks = 0;

  void fields(Fields& f) {
    f("agent", agent);
    f("name", name);
    f("marks", marks).range(0, 1e6);
  }
};

/// A folder with an agent.toml is taken as it is. Anything else is taken as a student's upload would be.
Files staff_files(const GameEntry& game, const std::filesystem::path& program) {
  if (!is_folder(program))
    return as_agent(game, {{program.filename(), read_file(program, most_unpacked_bytes)}});
  return unpack_listing(list_zip_or_folder(program));
}

}  // namespace

std::string canonical_text(const Settings& settings) {
  std::map<std::string, std::string> last;
  for (const Setting& setting : settings) last[setting.key] = setting.value;
  Value::Object object;
  object.reserve(last.size());
  for (const auto& [key, value] : last) object.push_back({key, value});
  return to_json(object);
}

StaffBot read_staff_bot(const GameEntry& game, const std::filesystem::path& folder, const Settings& entry,
                        std::vector<std::filesystem::path>& sources) {
  StaffEntry written;
  configure({ref_to(written)}, entry, "key");
  return with_place(entry.front().origin, [&] {
    if (written.agent.empty()) throw InputError("a staff bot needs an agent");
    const std::string word = written.agent.substr(0, written.agent.find(':'));
    const bool is_own =
        !game.has_agent(word) && (word.find_first_of("./") != std::string::npos || is_present(folder / word));
    if (written.agent.starts_with(command_prefix))
      throw InputError("a staff bot cannot be a command; give it a folder with an agent.toml");
    if (is_own) sources.push_back(folder / word);
    StaffBot bot{written.name, written.marks,
                 parse_agent(game, is_own ? (folder / written.agent).string() : written.agent)};
    if (bot.name.empty()) bot.name = bot.agent.name.empty() ? bot.agent.agent : bot.agent.name;
    check_visible_name(bot.name);
    resolve_team(game, bot.agent);

    std::string identity;
    for (const TeamMember& member : bot.agent.members) {
      if (!member.agent.program.empty())
        throw InputError("a staff bot's mixed team may have only built-in agents");
      identity +=
          fmt::format("{} {}{}", member.count, member.agent.agent, canonical_text(member.agent.settings));
    }
    identity += bot.agent.agent + canonical_text(bot.agent.settings);
    if (const std::string& program = bot.agent.program; !program.empty()) {
      sources.emplace_back(program);
      bot.files = with_place(program, [&] { return staff_files(game, program); });
      // The agent.toml that we make may change in a later release, and the bot's matches must stay.
      for (const auto& [path, bytes] : bot.files) {
        if (path != manifest_name || is_folder(program)) identity += path + digest_of(bytes);
      }
    }
    bot.digest = short_digest_of(identity);
    return bot;
  });
}

}  // namespace holmgang::league
