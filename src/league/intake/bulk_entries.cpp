#include "league/intake/bulk_entries.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "holmgang/core/text.hpp"

namespace holmgang::league {
namespace {

/// What the name of a folder or file at the top of a download says.
struct BulkName {
  BulkLayout layout = BulkLayout::plain;
  std::string_view owner, number;
  std::string_view part;  ///< Of one owner's names, those with the same part make one entry.
  std::string_view file;  ///< The student's own name for it, or empty for a folder that is not theirs.
  bool is_late = false;
};

std::optional<BulkName> moodle_name(std::string_view name) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  BulkName read{.layout = BulkLayout::moodle, .owner = name.substr(0, at)};
  // Moodle puts spaces for the underscores of a name. Its default group has no number.
  if (const std::size_t last = read.owner.rfind('_'); is_digits(read.owner.substr(last + 1))) {
    read.number = read.owner.substr(last + 1);
    read.owner = read.owner.substr(0, last);
  }
  name.remove_prefix(at + mark.size());
  read.part = name.substr(0, name.find('_'));  // "file", or "onlinetext" and the like.
  read.file = name.substr(std::min(read.part.size() + 1, name.size()));
  return read;
}

std::optional<BulkName> canvas_name(std::string_view name) {
  const std::vector<std::string_view> words = split(name, '_');
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    const bool is_upload = i + 2 < words.size() && is_digits(words[i + 1]);
    if (!is_digits(words[i]) || !(is_upload || is_one_of(words[i + 1], {"text.html", "link.html"}))) continue;
    const bool is_late = i > 1 && lower_case(words[i - 1]) == "late";
    return BulkName{.layout = BulkLayout::canvas,
                    .owner = name.substr(0, words[is_late ? i - 1 : i].data() - name.data() - 1),
                    .number = words[i],
                    .file = name.substr(words[is_upload ? i + 2 : i + 1].data() - name.data()),
                    .is_late = is_late};
  }
  return std::nullopt;
}

BulkName bulk_name(std::string_view name, bool is_folder) {
  if (const std::optional<BulkName> read = moodle_name(name)) return *read;
  if (is_folder) return {.owner = name, .part = "/"};
  if (const std::optional<BulkName> read = canvas_name(name)) return *read;
  std::string_view stem = name.substr(0, name.rfind('.'));
  if (stem.ends_with(".tar")) stem.remove_suffix(4);
  return {.owner = stem, .part = is_archive(name) ? name : "", .file = name};
}

/// bot.py for bot-2.py. From the eighth duplicate on, Canvas puts a UUID in place of the number.
std::string without_canvas_suffix(const std::string& name) {
  constexpr std::size_t uuid_size = 36;
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  const std::string_view tail = stem.substr(stem.size() - std::min(stem.size(), uuid_size + 1));
  const bool has_uuid = tail.size() > uuid_size && tail[0] == '-' && std::ranges::count(tail, '-') == 5 &&
                        tail.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
  const std::size_t dash = has_uuid ? stem.size() - tail.size() : stem.rfind('-');
  if (dash == 0 || dash == std::string_view::npos || !(has_uuid || is_digits(stem.substr(dash + 1))))
    return name;
  return name.substr(0, dash) + name.substr(stem.size());
}

}  // namespace

std::vector<BulkEntry> bulk_entries(Listing download) {
  std::ranges::sort(download, {}, &ListedFile::path);
  std::vector<BulkEntry> entries;
  std::map<std::tuple<BulkLayout, std::string, std::string, std::string>, std::size_t> places;
  for (ListedFile& file : download) {
    const std::size_t slash = file.path.find('/', 1);
    const std::string name = file.path.substr(0, slash);
    const BulkName read = bulk_name(name, slash != std::string::npos);
    const std::string owner(read.owner), number(read.number);
    const auto [place, is_new] =
        places.emplace(std::tuple(read.layout, owner, number, std::string(read.part)), entries.size());
    if (is_new) entries.push_back({name, read.layout, owner, number, read.is_late});
    const std::string below = file.path.substr(name.size());
    file.path = read.file.empty() && !below.empty() ? below.substr(1) : std::string(read.file) + below;
    entries[place->second].files.push_back(std::move(file));
  }
  return entries;
}

bool may_hold_code(const BulkEntry& entry) {
  return std::ranges::any_of(
      entry.files, [](const ListedFile& file) { return is_code(file.path) || is_archive(file.path); });
}

Files unpack_entry(const BulkEntry& entry) {
  Files files = unpack_listing(entry.files);
  // Without code there was only an archive, whose files Canvas has not touched.
  if (entry.layout != BulkLayout::canvas || std::ranges::none_of(entry.files, is_code, &ListedFile::path))
    return files;
  std::map<std::string, std::vector<std::string>> by_first_name;
  for (const auto& [name, bytes] : files) by_first_name[without_canvas_suffix(name)].push_back(name);
  for (const auto& [first_name, names] : by_first_name) {
    // Code that opens level-1.txt, or a level-2.txt beside it, shows that the number is the student's.
    const std::string& name = names[0];
    const auto opens_it = [&](const Files::value_type& file) {
      return file.first != name && (is_code(file.first) || file.first == "agent.toml") &&
             file.second.find(name) != std::string::npos;
    };
    if (names.size() > 1 || files.contains(first_name) || std::ranges::any_of(files, opens_it)) continue;
    files[first_name] = std::move(files.extract(name).mapped());
  }
  return files;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace holmgang::league
