#include "league/intake/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <set>

#include "core/encodings.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/zip_reader.hpp"

namespace holmgang::league {
namespace {

constexpr std::size_t most_listed_files = 500'000;

bool is_clutter(std::string_view name) {
  return (name.starts_with('.') && name != "." && name != "..") ||
         is_one_of(name, {"__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini", "__pycache__", "venv",
                          "site-packages", "node_modules", "CMakeFiles"});
}

/// A venv may have any name, and may even share its folder with the code.
void drop_venvs(Listing& listing) {
  constexpr std::string_view mark = "pyvenv.cfg";
  std::set<std::string, std::less<>> venvs;
  for (const ListedFile& file : listing) {
    if (file.path == mark || file.path.ends_with(fmt::format("/{}", mark)))
      venvs.insert(file.path.substr(0, file.path.size() - mark.size()));
  }
  if (venvs.empty()) return;
  std::erase_if(listing, [&](const ListedFile& file) {
    return std::ranges::any_of(split(file.path, '/'), [&](std::string_view part) {
      return is_one_of(lower_case(part), {mark, "bin", "scripts", "lib", "lib64", "include", "share"}) &&
             venvs.contains(std::string_view(file.path).substr(0, part.data() - file.path.data()));
    });
  });
}

/// Windows writes names in its console's code page. 850 is Western Europe's, and has the accented letters of
/// America's 437 in the same places. macOS writes UTF-8 without saying so, with the accents apart.
std::string listed_path(const std::string& stored) {
  std::string path = normalised(is_utf8(stored) ? stored : to_utf8(stored, "CP850"));
  std::ranges::replace(path, '\\', '/');
  std::string tidy = path.starts_with('/') ? "/" : "";
  for (const std::string_view part : split(path, '/')) {
    if (!part.empty() && part != ".") tidy.append(part).push_back('/');
  }
  if (!tidy.empty() && !path.ends_with('/')) tidy.pop_back();
  return tidy;
}

void add_listed(Listing& listing, ListedFile file) {
  if (listing.size() == most_listed_files)
    throw InputError(fmt::format("it has more than {} files", most_listed_files));
  listing.push_back(std::move(file));
}

/// The refusal waits until it is read, so that it falls on one submission alone.
ListedFile unreadable_file(std::string path, const std::string& cause) {
  return {std::move(path), 0, [cause]() -> std::string { throw InputError(cause); }};
}

constexpr const char* link_refusal = "it is a link, or no ordinary file; hand in the file itself";

/// Names what minizip would only call no zip. `start` is the first 512 bytes, or more.
void check_zip_start(std::string_view start) {
  const auto refuse_if = [](bool is_one, std::string_view kind) {
    if (is_one) throw InputError(fmt::format("it is a {} archive; pack the files as a zip", kind));
  };
  constexpr std::size_t tar_mark = 257;
  if (start.starts_with("PK\5\6")) throw InputError("it holds no files");
  refuse_if(start.starts_with("Rar!"), "RAR");
  refuse_if(start.starts_with("7z\xbc\xaf"), "7z");
  refuse_if(start.starts_with("\x1f\x8b"), "tar.gz or gzip");
  refuse_if(start.starts_with("\3757zXZ") || start.starts_with("BZh"), "compressed tar");
  refuse_if(!start.starts_with("PK") && start.size() > tar_mark && start.substr(tar_mark, 5) == "ustar",
            "tar");
}

Listing list_members(const std::shared_ptr<ZipReader>& zip) {
  Listing listing;
  while (const std::optional<ZipMember> member = zip->next()) {
    const std::string path = listed_path(member->name);
    if (path.empty() || path.ends_with('/') || std::ranges::any_of(split(path, '/'), is_clutter)) continue;
    add_listed(listing, member->is_link
                            ? unreadable_file(path, link_refusal)
                            : ListedFile{path, member->size, [zip, at = *member] { return zip->read(at); }});
  }
  drop_venvs(listing);
  return listing;
}

/// The length of a path that the system can open ends the descent.
void list_folder_into(Listing& listing, const std::filesystem::path& folder, const std::string& prefix) {
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (is_clutter(name)) continue;
    const std::string path = prefix + listed_path(name);
    try {
      const std::filesystem::file_status status = entry.symlink_status();
      if (is_directory(status)) {
        list_folder_into(listing, entry.path(), path + "/");
      } else if (is_regular_file(status)) {
        const std::uint64_t size = entry.file_size();
        add_listed(listing,
                   {path, size, [file = entry.path().string(), size] { return read_file(file, size); }});
      } else {
        add_listed(listing, unreadable_file(path, link_refusal));
      }
    } catch (const std::filesystem::filesystem_error& error) {
      add_listed(listing, unreadable_file(path, error.code().message()));
    }
  }
}

}  // namespace

Listing list_zip(std::string bytes) {
  struct HeldZip {
    explicit HeldZip(std::string content) : bytes(std::move(content)), reader(bytes, "zip file") {}
    std::string bytes;
    ZipReader reader;
  };
  check_zip_start(bytes);
  const auto held = std::make_shared<HeldZip>(std::move(bytes));
  return list_members({held, &held->reader});
}

Listing list_zip_or_folder(const std::filesystem::path& path) try {
  if (std::filesystem::is_directory(path)) {
    Listing listing;
    list_folder_into(listing, path, "");
    drop_venvs(listing);
    return listing;
  }
  std::string start(std::min<std::uintmax_t>(std::filesystem::file_size(path), 512), '\0');
  if (!std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)))
    throw InputError("it cannot be read");
  check_zip_start(start);
  return list_members(std::make_shared<ZipReader>(path));
} catch (const std::filesystem::filesystem_error& error) {
  throw InputError(error.code().message());
}

std::string extension_of(std::string_view path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

bool is_archive(std::string_view path) {
  return is_one_of(extension_of(path), {".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2"});
}

}  // namespace holmgang::league
