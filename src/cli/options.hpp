#pragma once

#include <cstdint>

#include "cli/command.hpp"
#include "holmgang/hosting.hpp"

// Flags that several commands share.
namespace holmgang::cli {

/// In commands that play, this marks the settings that are for the map's generator.
inline constexpr std::string_view map_prefix = "map.";

Argument json_flag();
Argument seed_flag();
Argument set_flag(const std::string& help);
Argument config_flag();
Argument logs_flag();
Argument match_flag();
Argument map_flag();
Argument output_flag(const std::string& help);

/// Throws InputError, naming `flag`, unless the text is a whole number within the bounds.
std::uint64_t whole_number(const std::string& flag, std::string_view text, std::uint64_t low,
                           std::uint64_t high);
/// The same for an argument's value, or `fallback` if it was not given.
int number_from(const Invocation& invocation, const std::string& flag, int low, int high, int fallback = 0);

/// `--seed`, or else a large random one.
Seed seed_from(const Invocation& invocation);

/// One value of `--seat`.
SeatSpec parse_seat(const GameEntry& game, std::string_view text);

/// For a file that is to be a replay. Throws InputError if it is a results database.
void refuse_database_without_match(const std::string& file);
/// `--match`, for a results database.
std::int64_t match_id_from(const Invocation& invocation);

/// `--config`, then `--set`, so that the command line wins.
Settings settings_from(const Invocation& invocation);

/// Adds `--map`, `--config` and `--set` to a spec whose game is known.
void apply_match_options(const Invocation& invocation, MatchSpec& spec);

/// The extension of `--output` in lower case. Throws InputError unless it is one of `known`.
std::string output_format(const Invocation& invocation, const std::vector<std::string>& known);

}  // namespace holmgang::cli
