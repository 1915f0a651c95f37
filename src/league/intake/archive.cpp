#include "league/intake/archive.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::league {
namespace {

constexpr std::size_t longest_upload_path = 255;
constexpr int most_nested_zips = 3;

void check_upload_path(const std::string& path) {
  const auto refuse_if = [&](bool is_so, std::string_view cause) {
    if (is_so) throw InputError(fmt::format("the path {} {}", in_quotes(path), cause));
  };
  refuse_if(path.size() > longest_upload_path, fmt::format("is longer than {} bytes", longest_upload_path));
  refuse_if(printable(path) != path, "has a character that cannot be printed");
  const auto leads_out = [](std::string_view part) { return is_one_of(part, {"", ".", ".."}); };
  refuse_if(std::ranges::any_of(split(path, '/'), leads_out) || path.find(":/") == 1,
            "leads outside its folder");
}

/// One submission's files, and what is left of its limits.
class Unpacker {
 public:
  /// `folder` is empty, or ends in a slash. `zips` is how many enclose the listing.
  void add(const Listing& listing, const std::string& folder, int zips) {
    const bool has_code = std::ranges::any_of(listing, is_code, &ListedFile::path);
    const auto is_unpacked = [&](const ListedFile& file) { return !has_code && is_archive(file.path); };
    for (const ListedFile& file : listing) {
      check_upload_path(file.path);
      check_upload_path(folder + file.path);
      if (++count_ > most_upload_files)
        throw InputError(fmt::format("it has more than {} files", most_upload_files));
      if (zips == 0 && is_unpacked(file)) {
        count_bytes(zip_bytes_, file.size, most_held_zip_bytes, "its zips are larger than");
      } else {
        count_bytes(bytes_, file.size, most_unpacked_bytes, "it unpacks to more than");
      }
    }
    for (const ListedFile& file : listing) {
      with_place(file.path, [&] {
        if (!is_unpacked(file)) return keep(folder + file.path, file.read());
        if (zips == most_nested_zips)
          throw InputError(fmt::format("zips may be nested {} deep at most", most_nested_zips));
        const std::string stem = file.path.substr(0, file.path.rfind('.'));
        add(list_zip(file.read()), folder + stem + "/", zips + 1);
      });
    }
  }

  Files finish() && {
    if (files_.empty()) throw InputError("it holds no files");
    for (const auto& [path, bytes] : files_) {
      const auto inner = files_.lower_bound(path + "/");
      if (inner != files_.end() && inner->first.starts_with(path + "/"))
        throw InputError(fmt::format("{} is both a file and a folder", in_quotes(path)));
    }
    // What the first and the last path share, all do.
    const std::string& first = files_.begin()->first;
    const std::string shared(first.begin(), std::ranges::mismatch(first, files_.rbegin()->first).in1);
    Files lifted;
    for (auto& [path, bytes] : files_) lifted[path.substr(shared.rfind('/') + 1)] = std::move(bytes);
    return lifted;
  }

 private:
  static void count_bytes(std::size_t& total, std::uint64_t more, std::size_t most,
                          std::string_view refusal) {
    if (more > most - total) throw InputError(fmt::format("{} {} MiB", refusal, most >> 20U));
    total += more;
  }

  void keep(const std::string& path, std::string bytes) {
    if (!files_.emplace(path, std::move(bytes)).second) throw InputError("two files have this name");
  }

  Files files_;
  std::size_t bytes_ = 0, zip_bytes_ = 0, count_ = 0;
};

}  // namespace

Files unpack_listing(const Listing& listing) {
  Unpacker unpacker;
  unpacker.add(listing, "", 0);
  return std::move(unpacker).finish();
}

Files unpack_upload(std::string_view name, std::string_view bytes) {
  if (bytes.size() > most_upload_bytes)
    throw InputError(fmt::format("the upload is larger than the limit of {} MiB", most_upload_bytes >> 20U));
  const std::string file = normalised(std::string(name.substr(name.find_last_of("/\\") + 1)));
  // Policies and jars are zips too, so the name decides.
  if (is_archive(file) || (extension_of(file).empty() && bytes.starts_with("PK\3\4"))) {
    return with_place(printable(file), [&] {
      Unpacker unpacker;
      unpacker.add(list_zip(std::string(bytes)), "", 1);
      return std::move(unpacker).finish();
    });
  }
  if (file.empty()) throw InputError("the file has no name");
  return unpack_listing({{file, bytes.size(), [&] { return std::string(bytes); }}});
}

bool is_code(std::string_view path) {
  return is_one_of(extension_of(path), {".py", ".cpp", ".cc", ".cxx", ".js", ".mjs", ".cjs", ".java"});
}

}  // namespace holmgang::league
