#pragma once

#include "league/settings/settings.hpp"

namespace holmgang::league {

/// One entry of `staff`. A program's file or folder joins `sources`. Throws InputError with the line.
StaffBot read_staff_bot(const GameEntry& game, const std::filesystem::path& folder, const Settings& entry,
                        std::vector<std::filesystem::path>& sources);

/// The settings as text that does not depend on their order or their lines.
std::string canonical_text(const Settings& settings);

}  // namespace holmgang::league
