#include "server/library.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "holmgang/app/messages.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang::server {
namespace {

namespace fs = std::filesystem;

bool is_plain_name(const std::string& name) {
  return !name.empty() && name.size() <= 200 && !name.starts_with('.') &&
         name.find_first_of("/\\") == std::string::npos && without_controls(name) == name;
}

fs::file_type type_without_following(const fs::path& path) {
  std::error_code unreadable;
  return fs::symlink_status(path, unreadable).type();
}

/// One spelling for all the paths to a file, which need not exist.
fs::path resolved_path(const fs::path& file) {
  std::error_code unreadable;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(file, unreadable), unreadable);
  return unreadable ? file : resolved;
}

}  // namespace

fs::path data_folder() { return user_folder("XDG_DATA_HOME", ".local/share"); }

std::string Library::include(const fs::path& file) {
  std::string name = without_controls(file.stem().string()) + std::string(replay_extension);
  const std::scoped_lock lock(mutex_);
  included_[name] = fs::absolute(file);
  return name;
}

Value Library::list(std::string_view extension) const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, fs::path> files = included_;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
    const std::string name = entry.path().filename();
    if (is_plain_name(name) && type_without_following(entry) == fs::file_type::regular)
      files.emplace(name, entry);
  }
  Value::List listed;
  for (const auto& [name, path] : files) {
    struct stat facts{};
    if (name.ends_with(extension) && !is_withheld(path) && stat(path.c_str(), &facts) == 0)
      listed.emplace_back(
          Value::Object{{"name", name}, {"modified", facts.st_mtime}, {"bytes", facts.st_size}});
  }
  std::ranges::sort(listed, {}, [](const Value& file) {
    return std::pair(-file["modified"].number(), file["name"].text());
  });
  return listed;
}

fs::path Library::find(const std::string& name, std::string_view extension) const {
  const std::scoped_lock lock(mutex_);
  if (name.ends_with(extension)) {
    const auto included = included_.find(name);
    const bool is_included = included != included_.end();
    fs::path file = is_included ? included->second : folder_ / name;
    if ((is_included || (is_plain_name(name) && type_without_following(file) == fs::file_type::regular)) &&
        !is_withheld(file))
      return file;
  }
  throw HttpError(404, fmt::format("there is no {}{}file {} in {}", extension, extension.empty() ? "" : " ",
                                   in_quotes(name), folder_.string()));
}

void Library::check_can_save() const {
  std::error_code reported_below;
  fs::create_directories(folder_, reported_below);
  check_writable(folder_ / "new.hreplay");
}

std::string Library::save_map(const std::string& name, const Map& map, bool overwrite) {
  std::string file(trimmed(name));
  if (!file.empty() && !file.ends_with(map_extension)) file += map_extension;
  if (!is_plain_name(file)) {
    throw InputError(
        "a map's name becomes a file's, so it cannot be blank or over 195 bytes, start with a dot, or hold a "
        "slash or a control code");
  }
  const std::scoped_lock lock(mutex_);
  check_can_save();
  const fs::file_type there = type_without_following(folder_ / file);
  if (there != fs::file_type::not_found && there != fs::file_type::regular)
    throw InputError(in_quotes(file) + " is a link or a folder; choose another name");
  if (there == fs::file_type::regular && !overwrite)
    throw HttpError(409, in_quotes(file) + " exists already");
  holmgang::save_map(map, folder_ / file);
  return file;
}

fs::path Library::reserve_replay(const std::string& game) {
  const std::scoped_lock lock(mutex_);
  const fs::path dated = folder_ / dated_name(folder_, game, replay_extension);
  fs::path file = dated;
  for (int number = 2; is_withheld(file) || fs::exists(fs::symlink_status(file)); ++number)
    file.replace_filename(fmt::format("{}-{}{}", dated.stem().string(), number, replay_extension));
  withheld_.insert(resolved_path(file));
  return file;
}

void Library::withhold(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  withheld_.insert(resolved_path(file));
}

void Library::release(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  withheld_.erase(resolved_path(file));
}

bool Library::is_withheld(const fs::path& file) const {
  return !withheld_.empty() && withheld_.contains(resolved_path(file));
}

}  // namespace holmgang::server
