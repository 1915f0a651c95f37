#include "league/intake/bulk_owners.hpp"

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "league/intake/name_keys.hpp"

namespace holmgang::league {
namespace {

template <class Index>
Entrants entrants_at(const Index& index, std::string_view key) {
  const auto found = index.find(key);
  return key.empty() || found == index.end() ? Entrants() : found->second;
}

/// Those that are in both, unless none is.
Entrants narrowed(const Entrants& candidates, const Entrants& evidence) {
  Entrants both = candidates;
  std::erase_if(both, [&](EntrantId entrant) { return !evidence.contains(entrant); });
  return both.empty() ? candidates : both;
}

/// Without a namesake's mark, or the (1) that a browser gives a second download.
std::string_view without_brackets(std::string_view name) {
  return name.ends_with(')') ? trimmed(name.substr(0, name.rfind('('))) : name;
}

}  // namespace

/// Starts and ends of names that say nothing of the owner, as an assignment's name does. Many entries must
/// share one, or a stranger's anne-marie-smith would pass for marie-smith.
struct Owners::Affixes {
  Affixes(const std::vector<BulkEntry>& entries, BulkLayout layout, std::size_t least) {
    constexpr std::size_t longest_name = 255;
    std::map<std::string_view, std::size_t> start_counts, end_counts;
    for (const BulkEntry& entry : entries) {
      const std::string_view owner = entry.owner;
      if (entry.layout != layout || owner.size() > longest_name) continue;
      for (auto at = owner.find_first_of("-_"); at != std::string_view::npos;
           at = owner.find_first_of("-_", at + 1)) {
        if (++start_counts[owner.substr(0, at + 1)] == least) starts.emplace(owner.substr(0, at + 1));
        if (++end_counts[owner.substr(at)] == least) ends.emplace(owner.substr(at));
      }
    }
  }

  /// What is left of it without each that fits.
  std::vector<std::string_view> cores_of(std::string_view owner) const {
    std::vector<std::string_view> cores;
    for (const std::string& start : starts) {
      if (!owner.starts_with(start)) continue;
      const std::string_view rest = owner.substr(start.size());
      for (const std::string& end : ends) {
        if (rest.ends_with(end)) cores.push_back(trimmed(rest.substr(0, rest.size() - end.size())));
      }
    }
    return cores;
  }

  std::set<std::string> starts{""}, ends{""};
};

Owners::Owners(const std::vector<Member>& members) {
  for (const auto& [id, entrant, student] : members) {
    const std::string_view own_name = without_brackets(student.name);
    for (const std::string_view name : {std::string_view(student.name), own_name}) {
      for (const std::string& key : name_keys(name)) by_name_[key].insert(entrant);
    }
    by_spelling_[lower_case(student.name)].insert(entrant);
    by_spelling_[lower_case(own_name)].insert(entrant);
    if (!student.team.empty()) {
      by_name_[name_key(student.team)].insert(entrant);
      by_spelling_[lower_case(student.team)].insert(entrant);
      // Before 4.1, Moodle gave each member a copy, as TEAM-NAME.
      for (const std::string& key : name_keys(own_name))
        by_name_[name_key(student.team) + key].insert(entrant);
    }
    add_id(entrant, student, "", student.email);
    for (const auto& [heading, value] : student.ids) add_id(entrant, student, name_key(heading), value);
  }
}

void Owners::add_id(EntrantId entrant, const Student& student, const std::string& heading,
                    const std::string& id) {
  by_id_[name_key(id)].insert(entrant);
  by_id_[name_key(id.substr(0, id.find('@')))].insert(entrant);
  by_spelling_[lower_case(id)].insert(entrant);
  if (!is_one_of(heading, {"id", "identifier", "canvasuserid"})) return;
  if (!is_digits(id)) {
    by_participant_[id.substr(id.find_last_not_of("0123456789") + 1)].insert(entrant);
    return;
  }
  by_number_[id].insert(entrant);
  const auto is_from_canvas = [](const auto& other) { return name_key(other.first).starts_with("sis"); };
  if (heading == "canvasuserid" || (heading == "id" && std::ranges::any_of(student.ids, is_from_canvas)))
    known_to_canvas_.insert(entrant);
}

Entrants Owners::called(std::string_view text) const {
  Entrants found = entrants_at(by_spelling_, lower_case(text));
  if (!found.empty()) return found;
  found = entrants_at(by_name_, name_key(text));
  found.merge(entrants_at(by_id_, name_key(text)));
  return found;
}

Entrants Owners::of_plain(std::string_view owner, const Affixes& affixes) const {
  Entrants found = called(owner);
  if (!found.empty()) return found;
  const std::string_view bare = without_brackets(owner);
  // Other brackets may say that it is a namesake's, who is not on the roster.
  const bool is_copy = bare != owner && is_digits(name_key(owner.substr(bare.size())));
  for (const std::string_view core : affixes.cores_of(is_copy ? bare : owner)) found.merge(called(core));
  return found;
}

Entrants Owners::of_moodle(const BulkEntry& entry, const Affixes& affixes) const {
  // The number alone is no proof: it may be a group's, and it changes with each assignment.
  const Entrants numbered = entrants_at(by_participant_, entry.number);
  const Entrants named = narrowed(entrants_at(by_name_, name_key(entry.owner)), numbered);
  if (!named.empty()) return narrowed(named, entrants_at(by_spelling_, lower_case(entry.owner)));
  // Under blind marking everyone is "Participant".
  const Entrants blind = entrants_at(by_id_, name_key(entry.owner + entry.number));
  return blind.empty() ? narrowed(of_plain(entry.owner, affixes), numbered) : blind;
}

Entrants Owners::of_canvas(const BulkEntry& entry) const {
  Entrants numbered = entrants_at(by_number_, entry.number);
  const auto has_canvas_id = [&](EntrantId entrant) { return known_to_canvas_.contains(entrant); };
  if (std::ranges::any_of(numbered, has_canvas_id)) return numbered;
  // With another id, it is a namesake's. An id of unknown origin may still decide among namesakes.
  Entrants named = entrants_at(by_name_, name_key(entry.owner));
  if (named.empty()) named = called(entry.owner);
  std::erase_if(named, has_canvas_id);
  return narrowed(named, numbered);
}

std::vector<Entrants> Owners::of(const std::vector<BulkEntry>& entries, std::string_view folder) const {
  const Affixes groups(entries, BulkLayout::moodle, 2);
  const std::size_t majority = std::ranges::count_if(entries, may_hold_code) / 2 + 1;
  Affixes assignment(entries, BulkLayout::plain, std::max<std::size_t>(2, majority));
  // `gh classroom clone student-repos` makes SLUG-submissions/SLUG-USER.
  if (constexpr std::string_view mark = "submissions"; folder.ends_with(mark)) {
    const std::string slug(folder.substr(0, folder.size() - mark.size()));
    const auto is_clone = [&](const BulkEntry& entry) { return entry.owner.starts_with(slug); };
    if (slug.ends_with('-') && std::ranges::any_of(entries, is_clone)) assignment.starts = {"", slug};
  }
  std::vector<Entrants> owners(entries.size());
  std::ranges::transform(entries, owners.begin(), [&](const BulkEntry& entry) {
    if (entry.layout == BulkLayout::moodle) return of_moodle(entry, groups);
    return entry.layout == BulkLayout::canvas ? of_canvas(entry) : of_plain(entry.owner, assignment);
  });
  return owners;
}

}  // namespace holmgang::league
