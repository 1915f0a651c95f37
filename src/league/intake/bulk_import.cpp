#include "league/intake/bulk_import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "league/intake/bulk_owners.hpp"

namespace holmgang::league {
namespace {

/// The entries of one folder of a download, and whose each could be.
struct BulkFolder {
  std::vector<BulkEntry> entries;
  std::vector<Entrants> owners;

  bool has_owner() const { return !std::ranges::all_of(owners, &Entrants::empty); }
};

/// An entry's files, or why there are none.
struct BulkContent {
  explicit BulkContent(const BulkEntry& entry) {
    try {
      files = unpack_entry(entry);
    } catch (const InputError& error) {
      refusal = error.what();
    }
  }
  bool operator==(const BulkContent&) const = default;

  Files files;
  std::string refusal;
};

/// The download that an entry would be, if it is one folder or one zip too many.
Listing wrapped_download(const BulkEntry& entry) {
  const ListedFile& first = entry.files[0];
  if (first.path != entry.name) return entry.files;
  if (!is_archive(first.path)) return {};
  if (first.size > most_held_zip_bytes)
    throw InputError(printable(first.path) + " is large; import that zip by itself");
  return with_place(printable(first.path), [&] { return list_zip(first.read()); });
}

class Importer {
 public:
  Importer(League& league, const ImportOptions& options)
      : league_(league), options_(options), members_(league.members()), owners_(members_) {
    for (const auto& [id, entrant, student] : members_)
      names_[entrant] = student.team.empty() ? student.name : student.team;
  }

  /// `depth` is how many folders and zips were too many so far.
  BulkFolder find_entries(Listing listing, std::string_view name, int depth = 0) const {
    constexpr int most_depth = 8;
    BulkFolder folder{bulk_entries(std::move(listing))};
    folder.owners = owners_.of(folder.entries, name);
    const auto is_settled = [&](const BulkEntry& entry) { return options_.owners.contains(entry.name); };
    if (depth == most_depth || folder.has_owner() || std::ranges::any_of(folder.entries, is_settled) ||
        std::ranges::count_if(folder.entries, may_hold_code) != 1)
      return folder;
    const BulkEntry& wrapper = *std::ranges::find_if(folder.entries, may_hold_code);
    if (wrapper.layout != BulkLayout::plain) return folder;
    BulkFolder inner = find_entries(wrapped_download(wrapper), wrapper.owner, depth + 1);
    // Else it is one stranger's submission, and is better listed by their name than by their files'.
    const auto is_whole = [](const BulkEntry& entry) {
      return entry.files[0].path != entry.name || is_archive(entry.name);
    };
    const bool is_download = inner.has_owner() || std::ranges::any_of(inner.entries, is_whole) ||
                             std::ranges::any_of(inner.entries, is_settled);
    return is_download ? std::move(inner) : std::move(folder);
  }

  ImportReport run(const BulkFolder& folder) && {
    check_settled(folder);
    for (std::size_t i = 0; i < folder.entries.size(); ++i) assign(folder.entries[i], folder.owners[i]);
    for (const auto& [entrant, name] : names_) {
      if (!take_one(entrant, claims_[entrant])) report_.absent.push_back(name);
    }
    return std::move(report_);
  }

 private:
  using Claims = std::vector<const BulkEntry*>;

  void check_settled(const BulkFolder& folder) const {
    std::vector<std::string> entries(folder.entries.size());
    std::ranges::transform(folder.entries, entries.begin(), &BulkEntry::name);
    for (const auto& [entry, owner] : options_.owners) {
      if (std::ranges::count(entries, entry) == 0)
        throw InputError("--match: " + unknown_name("entry", entry, entries));
      const std::size_t count = owners_.called(owner).size();
      if (owner.empty() || count == 1) continue;
      throw InputError(fmt::format("--match: {} is {}; give an email, an id, or a name as in {}",
                                   in_quotes(owner),
                                   count == 0 ? "not on the roster" : "more than one student", links_name));
    }
  }

  void assign(const BulkEntry& entry, Entrants owners) {
    if (const auto settled = options_.owners.find(entry.name); settled != options_.owners.end()) {
      if (settled->second.empty())
        return report_.passed_over.push_back({entry.name, "--match leaves it out"});
      owners = owners_.called(settled->second);
    }
    if (owners.size() == 1) return claims_[*owners.begin()].push_back(&entry);
    LeftEntry& left = report_.unmatched.emplace_back();
    left = {entry.name,
            owners.empty() ? "nobody on the roster has this name or id" : "it could be any of several"};
    left.candidates.reserve(owners.size());
    for (const EntrantId owner : owners) left.candidates.push_back(names_.at(owner));
  }

  /// If any of the claims is `preferred`, the others are passed over.
  void prefer(Claims& claims, const std::function<bool(const BulkEntry&)>& preferred,
              const std::string& reason, const std::string& entrant) {
    if (std::ranges::none_of(claims, [&](const BulkEntry* entry) { return preferred(*entry); })) return;
    std::erase_if(claims, [&](const BulkEntry* entry) {
      if (preferred(*entry)) return false;
      report_.passed_over.push_back({entry->name, reason, {entrant}});
      return true;
    });
  }

  bool has_later_import(const Submission& submission) const {
    return std::ranges::any_of(league_.history(submission.entrant), [&](const Submission& other) {
      return other.sender.empty() && other.number > submission.number;
    });
  }

  bool take_one(EntrantId entrant, Claims& claims) {
    if (claims.empty()) return false;
    const std::string& name = names_.at(entrant);
    prefer(
        claims, [&](const BulkEntry& entry) { return options_.owners.contains(entry.name); },
        "--match chose another", name);
    prefer(claims, may_hold_code, "it holds no code, and another does", name);
    const BulkEntry& first = *claims[0];
    BulkContent content(first);
    const auto differs = [&](const BulkEntry* other) { return BulkContent(*other) != content; };
    if (std::any_of(claims.begin() + 1, claims.end(), differs)) {
      for (const BulkEntry* entry : claims)
        report_.unmatched.push_back(
            {entry->name, "it is one of several that differ, for one entrant", {name}});
      return false;
    }
    prefer(claims, [&](const BulkEntry& entry) { return &entry == &first; }, "it is a copy of another", name);
    ImportedEntry imported{
        .entry = first.name, .entrant = name, .error = content.refusal, .is_late = first.is_late};
    imported.files.reserve(content.files.size());
    for (const auto& [path, bytes] : content.files) imported.files.push_back(path);
    if (!options_.is_dry_run) {
      const Upload upload{.entrant = entrant,
                          .name = printable(first.name),
                          .files = std::move(content.files),
                          .refusal = content.refusal,
                          .may_go_back = options_.owners.contains(first.name)};
      const auto [submission, is_new] = league_.submit(upload);
      if (!is_new && has_later_import(submission)) {
        const std::string reason =
            fmt::format("it is upload {} again, and would displace a later one", submission.number);
        report_.unmatched.push_back({first.name, reason, {name}});
        return false;
      }
      imported.is_new = is_new;
    }
    report_.imported.push_back(std::move(imported));
    return true;
  }

  League& league_;
  const ImportOptions& options_;
  std::vector<Member> members_;
  Owners owners_;
  std::map<EntrantId, std::string> names_;
  std::map<EntrantId, Claims> claims_;
  ImportReport report_;
};

}  // namespace

ImportReport import_download(League& league, const std::filesystem::path& download,
                             const ImportOptions& options) {
  Importer importer(league, options);
  const BulkFolder folder = with_place(download.string(), [&] {
    Listing listing = list_zip_or_folder(download);
    if (listing.empty()) throw InputError("it holds no files");
    const std::filesystem::path path = std::filesystem::canonical(download);
    return importer.find_entries(std::move(listing),
                                 (is_directory(path) ? path.filename() : path.stem()).string());
  });
  return std::move(importer).run(folder);
}

}  // namespace holmgang::league
