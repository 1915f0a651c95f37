#include "league/settings/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/toml_document.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/tasks.hpp"
#include "league/digest.hpp"
#include "league/settings/deadline.hpp"
#include "league/settings/staff.hpp"

namespace holmgang::league {
namespace {

/// The keys outside any table.
struct TopKeys {
  std::string title, game, task, maps, role, url = default_url, deadline, staff;
  bool aliases = false;
  double full_marks_at = 0.75, rank_bonus = 0;

  void fields(Fields& f) {
    f("title", title);
    f("game", game);
    f("task", task);
    f("maps", maps);
    f("role", role);
    f("url", url);
    f("deadline", deadline);
    f("staff", staff);
    f("aliases", aliases);
    f("full_marks_at", full_marks_at).range(0.01, 1);
    f("rank_bonus", rank_bonus).range(0, 1e6);
  }
};

struct MatchCounts {
  int staff = 6, peers = 12, final = 20;

  void fields(Fields& f) {
    f("staff", staff).range(2, 1000);
    f("peers", peers).range(0, 1000);
    f("final", final).range(2, 1000);
  }
};

struct EntrantLimits {
  int quota = 200, max_memory = Sandbox{}.max_memory, max_processes = Sandbox{}.max_processes;

  void fields(Fields& f) {
    f("quota", quota).range(1, 1 << 20);
    f("max_memory", max_memory).range(16, 1 << 24);
    f("max_processes", max_processes).range(4, 1 << 16);
  }
};

class SettingsReader {
 public:
  SettingsReader(const Registry& registry, const std::filesystem::path& folder, std::string_view text,
                 Paths& sources)
      : registry_(registry), folder_(folder), file_(folder / settings_name), text_(text), sources_(sources) {
    for (Setting& setting : parse_toml_settings(text, file_)) sort_in(std::move(setting));
  }

  LeagueSettings read() {
    configure({ref_to(top_)}, tables_[""], "key");
    if (top_.game.empty()) throw InputError(file_ + ": it names no game");
    const GameEntry& game = *with_place(place_of("game"), [&] { return &registry_.game(top_.game); });
    league_.title = top_.title.empty() ? game.title : top_.title;
    league_.url = with_place(place_of("url"), [&] { return site_address(top_.url); });
    league_.aliases = top_.aliases;
    league_.full_marks_at = top_.full_marks_at;
    league_.rank_bonus = top_.rank_bonus;
    read_hosting();
    read_terms(game);
    read_staff(game);
    read_match_counts();
    read_deadlines();
    return std::move(league_);
  }

 private:
  void sort_in(Setting setting) {
    static const std::vector<std::string> known{"rules", "map", "clocks", "limits", "matches", "extensions"};
    const std::size_t dot = setting.key.find('.');
    const std::string table = dot == std::string::npos ? "" : setting.key.substr(0, dot);
    if (dot != std::string::npos && std::ranges::find(known, table) == known.end())
      throw InputError(setting.origin + ": " + unknown_name("table", table, known));
    setting.key.erase(0, dot + 1);
    tables_[table].push_back(std::move(setting));
  }

  std::string place_of(const std::string& key) {
    const Settings& top = tables_[""];
    const auto found = std::ranges::find(top, key, &Setting::key);
    return found == top.end() ? file_ : found->origin + ": " + key;
  }

  void read_hosting() {
    Clocks clocks;
    EntrantLimits limits;
    configure({ref_to(clocks)}, tables_["clocks"], "clock");
    configure({ref_to(limits)}, tables_["limits"], "limit");
    league_.quota = std::int64_t{limits.quota} << 20U;
    league_.conditions.hosting = {clocks, Sandbox{limits.max_memory, limits.max_processes}};
  }

  std::string map_source() {
    const std::vector<MapGenerator>& generators = registry_.generators();
    if (top_.maps.empty() ||
        std::ranges::find(generators, top_.maps, &MapGenerator::name) != generators.end())
      return top_.maps;
    const std::filesystem::path file = sources_.emplace_back(folder_ / top_.maps);
    if (is_file(file)) return file;
    throw InputError(
        fmt::format("{}: {} is neither a generator nor a file", place_of("maps"), in_quotes(top_.maps)));
  }

  void read_terms(const GameEntry& game) {
    MatchSpec spec{{game.name, {{}, {}}, 0, tables_["rules"]}, map_source(), tables_["map"]};
    lab::Conditions& conditions = league_.conditions;
    if (!top_.task.empty()) {
      with_place(place_of("task"), [&] {
        const Task task = find_task(registry_, game.name, top_.task);
        spec = under_task(registry_, task, spec);
        conditions.task = {task.name, {}, spec.plan.teams};
      });
      league_.other_teams.assign(spec.plan.teams.begin() + 2, spec.plan.teams.end());
    }
    conditions.game = game.name;
    conditions.rules = spec.plan.rules;
    conditions.map = spec.map;
    conditions.map_settings = spec.map_settings;
    conditions.detailed = true;
    league_.resolved = lab::match_settings_of(registry_, conditions);
    conditions.task.reset();  // Its test maps are public, and a league's are not.
    if (!top_.task.empty() && !league_.resolved.record.symmetric) league_.role = 0;
    if (!top_.role.empty())
      league_.role = with_place(place_of("role"), [&] { return role_named(league_.resolved, top_.role); });

    const lab::TournamentRecord& record = league_.resolved.record;
    Settings caps = tables_["limits"];
    std::erase_if(caps, [](const Setting& setting) { return setting.key == "quota"; });
    // As written, so that a default which a later release changes does not make other terms.
    league_.terms = short_digest_of(to_json(Value::List{
        game.name, record.rules_version, record.task, record.map_hash.empty() ? record.map : record.map_hash,
        canonical_text(tables_["rules"]), canonical_text(tables_["map"]), canonical_text(tables_["clocks"]),
        canonical_text(caps), league_.role.value_or(-1)}));
    const std::filesystem::path packages = sources_.emplace_back(folder_ / "requirements.txt");
    league_.setup = short_digest_of(
        league_.terms + (is_file(packages) ? read_file(packages, limits::configuration_bytes) : ""));
  }

  void read_staff(const GameEntry& game) {
    for (const Settings& entry : parse_toml_tables(text_, file_, "staff")) {
      if (entry.empty()) throw InputError(place_of("staff") + ": a staff bot needs an agent");
      StaffBot bot = read_staff_bot(game, folder_, entry, sources_);
      for (const StaffBot& other : league_.staff) {
        if (other.name != bot.name && other.digest != bot.digest) continue;
        throw InputError(
            fmt::format("{}: the staff has {} already", entry.front().origin, in_quotes(other.name)));
      }
      league_.staff.push_back(std::move(bot));
    }
    if (league_.staff.empty())
      throw InputError(
          fmt::format(R"({}: a league needs a staff bot, as in staff = [{{ agent = "{}", marks = 100 }}])",
                      place_of("staff"), game.default_opponent));
  }

  void read_match_counts() {
    MatchCounts counts;
    configure({ref_to(counts)}, tables_["matches"], "key");
    for (const Setting& setting : tables_["matches"]) {
      if (static_cast<int>(parse_number(trimmed(setting.value)).value_or(0)) % 2 == 1)
        throw InputError(fmt::format("{}: {}: matches come in pairs, so give an even number", setting.origin,
                                     setting.key));
    }
    league_.staff_pairs = counts.staff / 2;
    league_.peer_pairs = league_.role ? 0 : counts.peers / 2;
    league_.final_pairs = counts.final / 2;
  }

  void read_deadlines() {
    if (!top_.deadline.empty()) {
      const ZonedTime deadline =
          with_place(place_of("deadline"), [&] { return parse_deadline(top_.deadline); });
      league_.deadline = deadline.time;
      league_.time_zone = deadline.zone;
    }
    for (const Setting& setting : tables_["extensions"]) {
      with_place(setting.origin, [&] {
        if (!league_.deadline) throw InputError("an extension needs a deadline");
        league_.extensions.push_back(
            {setting.key, parse_deadline(setting.value, league_.time_zone).time, setting.origin});
      });
    }
  }

  const Registry& registry_;
  std::filesystem::path folder_;
  std::string file_;
  std::string_view text_;
  Paths& sources_;
  std::map<std::string, Settings> tables_;
  TopKeys top_;
  LeagueSettings league_;
};

}  // namespace

bool is_called(const Student& student, const std::string& who) {
  const std::string wanted = lower_case(normalised(who));
  return !wanted.empty() && (wanted == lower_case(student.name) || wanted == lower_case(student.email) ||
                             wanted == lower_case(student.team));
}

int role_named(const lab::MatchSettings& settings, const std::string& name) {
  if (settings.record.symmetric) throw InputError("under these rules, the teams have the same role");
  const std::span teams(settings.teams.data(), 2);
  const auto found = std::ranges::find(teams, name);
  if (found == teams.end()) throw InputError(unknown_name("team", name, teams));
  return static_cast<int>(found - teams.begin());
}

std::string site_address(std::string url) {
  while (url.ends_with('/')) url.pop_back();
  if ((!url.starts_with("http://") && !url.starts_with("https://")) || printable(url) != url ||
      url.find_first_of(" #?") != std::string::npos)
    throw InputError("expected an address such as https://league.example.edu, not " + in_quotes(url));
  return url;
}

std::optional<Time> LeagueSettings::deadline_of(const std::vector<Member>& members) const {
  std::optional<Time> latest = deadline;
  for (const Extension& extension : extensions) {
    if (std::ranges::any_of(members,
                            [&](const Member& member) { return is_called(member.student, extension.who); }))
      latest = std::max(latest, std::optional(extension.deadline));
  }
  return latest;
}

const StaffBot* LeagueSettings::staff_bot(const std::string& digest) const {
  const auto found = std::ranges::find(staff, digest, &StaffBot::digest);
  return found == staff.end() ? nullptr : &*found;
}

double LeagueSettings::most_marks() const {
  double sum = 0;
  for (const StaffBot& bot : staff) sum += bot.marks;
  return sum;
}

std::string LeagueSettings::local_time(Time time) const { return time_in_zone(time, time_zone); }

LeagueSettings parse_settings(const Registry& registry, const std::filesystem::path& folder,
                              std::string_view text, Paths& sources) {
  return SettingsReader(registry, folder, text, sources).read();
}

}  // namespace holmgang::league
