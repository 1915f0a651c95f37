#include "league/settings/first_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "hosting/tasks.hpp"
#include "lab/card/card_plan.hpp"
#include "league/settings/deadline.hpp"
#include "league/settings/staff.hpp"

namespace holmgang::league {
namespace {

constexpr const char* settings_text =
    R"(# A running league follows your edits. The manual's page on leagues has every key.
title = {title}
{terms}url = {url}    # where students reach the site
aliases = false    # true hides names on the leaderboard
{deadline}

# Marks come from matches against these bots, weakest first. An agent may be your own file or folder.
staff = [
{staff}]
full_marks_at = 0.75    # this share of the points against a bot earns all its marks
rank_bonus = 0    # extra marks for the first; the last gets none

[matches]    # for each upload
staff = 6    # against each staff bot
peers = 12    # against classmates
final = 20    # against each staff bot, after the deadline

[extensions]
# "Ada Lovelace" = "2031-03-21 23:59"

# A change below starts the matches afresh. Uploads stay.
[rules]    # see `holmgang describe {game}`
{rules}
[map]
{map}
[clocks]    # in seconds of CPU time
turn_time = {turn_time}
time_bank = {time_bank}
)";

std::string toml_lines(const Settings& settings) {
  std::string lines;
  const Value last = parse_json(canonical_text(settings));
  for (const auto& [key, value] : last.object()) {
    const std::optional<double> number = parse_number(value.text());
    const bool is_bare =
        is_one_of(value.text(), {"true", "false"}) || (number && fmt::format("{}", *number) == value.text());
    lines += fmt::format("{} = {}\n", key, is_bare ? value.text() : to_json(value));
  }
  return lines;
}

/// With 100 marks in all. A starter may beat the weakest as it is, so the strongest has the most.
std::string staff_lines(const std::vector<std::string>& ladder) {
  constexpr std::array<std::array<int, 3>, 3> marks{{{100}, {40, 60}, {20, 30, 50}}};
  std::string lines;
  for (std::size_t i = 0; i < ladder.size(); ++i)
    lines += fmt::format("  {{ agent = {}, marks = {} }},\n", to_json(ladder[i]),
                         marks.at(ladder.size() - 1).at(i));
  return lines;
}

}  // namespace

std::vector<std::string> first_staff(const Registry& registry, const LeaguePlan& plan) {
  MatchSpec spec = plan.spec;
  spec.plan.teams.resize(2);
  if (!plan.task.empty())
    spec = with_place(
        "--task", [&] { return under_task(registry, find_task(registry, spec.plan.game, plan.task), spec); });
  const lab::Conditions conditions{spec.plan.game, spec.plan.rules, spec.map, spec.map_settings};
  std::optional<int> role;
  if (!plan.role.empty())
    role = with_place("--role",
                      [&] { return role_named(lab::match_settings_of(registry, conditions), plan.role); });
  const std::vector<std::string> ladder = lab::card_plan_of(registry, conditions, role).ladder;
  return ladder.size() <= 3 ? ladder
                            : std::vector{ladder.front(), ladder[(ladder.size() - 1) / 2], ladder.back()};
}

std::string first_settings(const Registry& registry, const LeaguePlan& plan,
                           const std::vector<std::string>& staff) {
  const GameEntry& game = registry.game(plan.spec.plan.game);
  if (!plan.deadline.empty()) with_place("--deadline", [&] { return parse_deadline(plan.deadline); });
  const std::string url =
      with_place("--url", [&] { return site_address(plan.url.empty() ? default_url : plan.url); });
  std::string terms;
  for (const auto& [key, value] :
       {std::pair{"game", game.name}, {"task", plan.task}, {"role", plan.role}, {"maps", plan.spec.map}}) {
    if (!value.empty()) terms += fmt::format("{} = {}\n", key, to_json(value));
  }
  return fmt::format(
      settings_text, fmt::arg("title", to_json(game.title + " league")), fmt::arg("terms", terms),
      fmt::arg("url", to_json(url)),
      fmt::arg("deadline", plan.deadline.empty() ? R"(# deadline = "2031-03-14 23:59 Europe/Oslo")"
                                                 : "deadline = " + to_json(plan.deadline)),
      fmt::arg("staff", staff_lines(staff)), fmt::arg("game", game.name),
      fmt::arg("rules", toml_lines(plan.spec.plan.rules)),
      fmt::arg("map", toml_lines(plan.spec.map_settings)), fmt::arg("turn_time", Clocks{}.turn_time),
      fmt::arg("time_bank", Clocks{}.time_bank));
}

}  // namespace holmgang::league
