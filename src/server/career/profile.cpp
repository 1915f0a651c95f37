#include "server/career/profile.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "server/http/exchange.hpp"

namespace holmgang::server {
namespace {

namespace fs = std::filesystem;

constexpr Format profile_format{"profile", 1, std::size_t{1} << 24U};
constexpr int longest_player_name = 64;
constexpr std::size_t letters_in_a_home = 16;

std::string player_name(std::string_view typed) {
  std::string name = without_controls(trimmed(typed));
  const auto starts_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; };
  if (name.empty() || std::ranges::count_if(name, starts_a_character) > longest_player_name)
    throw InputError(fmt::format("a name needs from 1 to {} characters", longest_player_name));
  check_visible_name(name);
  return name;
}

/// The letters only help people to find the folder. The hash tells names apart, on any file system.
std::string home_for(const std::string& name) {
  std::string letters;
  for (const char c : lower_case(name)) {
    if (((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) && letters.size() < letters_in_a_home)
      letters += c;
  }
  return fmt::format("{}-{}", letters.empty() ? "player" : letters, hash_text(hash_of(ref_to(name))));
}

}  // namespace

void Takings::fields(Fields& f) {
  f("battle", battle);
  f("gold", gold).range(0, 1e12);
  f("taught", taught);
}

void Purchase::fields(Fields& f) {
  f("item", item);
  f("price", price).range(0, 2e9);
}

void Profile::fields(Fields& f) {
  f("name", name);
  f("last_chosen", last_chosen);
  f("item", item);
  f("difficulty", difficulty);
  f("takings", takings);
  f("purchases", purchases);
  f("resets", resets).range(0, 2e9);
}

std::int64_t Profile::gold() const {
  std::int64_t total = 0;
  for (const Takings& earned : takings) total += earned.gold;
  for (const Purchase& purchase : purchases) total -= purchase.price;
  return total;
}

Takings& Profile::takings_of(std::uint64_t battle) {
  const auto found = std::ranges::find(takings, battle, &Takings::battle);
  return found != takings.end() ? *found : takings.emplace_back(Takings{battle});
}

bool Profile::owns(const ShopItem& ware) const {
  return ware.price == 0 || std::ranges::find(purchases, ware.name, &Purchase::item) != purchases.end();
}

void Profile::choose(const ShopItem& ware) {
  if (!owns(ware)) {
    if (gold() < ware.price)
      throw InputError(fmt::format("{} costs {} gold, and you have {}", ware.name, ware.price, gold()));
    purchases.push_back({ware.name, ware.price});
  }
  item = ware.name;
}

std::int64_t wall_time() {
  const auto passed = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(passed).count();
}

Profile read_profile(const fs::path& file) {
  const std::string bytes = read_file(file, profile_format.most_bytes);
  return with_place(file.string(), [&] {
    Profile profile;
    unseal(profile_format, bytes, ref_to(profile));
    if (const auto fault = find_invalid(ref_to(profile)))
      throw InputError("the profile is corrupt: " + *fault);
    return profile;
  });
}

Home::Lock::Lock(const Home& home) : descriptor_(open(home.folder().c_str(), O_RDONLY | O_CLOEXEC)) {
  while (descriptor_ < 0 || flock(descriptor_, LOCK_EX) != 0) {
    const int cause = errno;
    if (descriptor_ >= 0 && cause == EINTR) continue;
    if (descriptor_ >= 0) close(descriptor_);
    throw std::system_error(cause, std::generic_category(), "cannot lock " + home.folder().string());
  }
}

Home::Lock::~Lock() {
  flock(descriptor_, LOCK_UN);  // An agent that is being started may hold a copy of the descriptor.
  close(descriptor_);
}

Home Home::for_name(const fs::path& root, std::string_view typed) {
  const Profile fresh{.name = player_name(typed)};
  Home home(root / home_for(fresh.name));
  make_folder(home.folder());
  const Lock lock(home);
  if (!fs::exists(home.profile_file())) write_file(home.profile_file(), seal(profile_format, ref_to(fresh)));
  return home;
}

std::vector<Home> Home::all_in(const fs::path& root) {
  std::vector<Home> homes;
  std::error_code unreadable;
  for (const fs::path& folder : fs::directory_iterator(root, unreadable)) {
    if (Home home(folder); fs::exists(home.profile_file(), unreadable)) homes.push_back(std::move(home));
  }
  std::ranges::sort(homes, {}, &Home::id);
  return homes;
}

Home Home::with_id(const fs::path& root, const std::string& id) {
  for (const Home& home : all_in(root)) {
    if (home.id() == id) return home;
  }
  throw Refusal(404, fmt::format("there is no player {} in {}", in_quotes(id), root.string()));
}

Profile Home::change(const std::function<void(Profile&)>& edit) const {
  const Lock lock(*this);
  Profile changed = profile();
  edit(changed);
  write_file(profile_file(), seal(profile_format, ref_to(changed)));
  return changed;
}

}  // namespace holmgang::server
