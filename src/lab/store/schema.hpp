#pragma once

#include "lab/store/records.hpp"
#include "lab/store/sqlite.hpp"

// The layout of a results database.
namespace holmgang::lab {

/// Marks the database of `balance`, which has tables of its own: "Holb".
inline constexpr std::int64_t balance_application_id = 0x486f6c62;

/// Whether it has no tables, as when a run was killed at its very start. Throws InputError if it is another
/// program's database or a newer Holmgang's.
bool is_blank_database(const Connection& connection);

/// Of a database that is not blank. Version 1 lacks `tournament.role`, `matches.result_b` and the heat maps
/// by opponent.
bool is_version_1(const Connection& connection);

/// Whether its header marks the file as a results database, of any version. It takes no lock.
bool is_results_file(const std::filesystem::path& path);
/// The same for the database of `balance`.
bool is_balance_file(const std::filesystem::path& path);

/// Replaces any that are there. Call it within a transaction.
void create_tables(const Connection& connection, const std::vector<StatInfo>& stats);

/// Raises the version to 3, so that an older Holmgang does not resume on other maps. Without a task it
/// stays 2.
void create_task_table(const Connection& connection);
bool has_task_table(const Connection& connection);

/// Unless it is there. Raises the version to 4, since an older Holmgang cannot rebuild a mixed team's
/// matches.
void create_members_table(const Connection& connection);
/// Marks the database as a report card's, and raises the version to 4. Call it after `create_task_table`.
void create_card_table(const Connection& connection);
bool has_table(const Connection& connection, const std::string& name);

/// Brings a database of version 1 to version 2. Call it within a transaction.
void migrate(const Connection& connection);

/// A query for what `unsplit_heat` holds, or in version 1 would hold.
std::string unsplit_heat_query(const Connection& connection);

/// The content of a row of `heat_by_opponent`: one pairing's heat maps, one after the other.
std::string seal_heat(HeatTotals counts);
HeatTotals unseal_heat(std::string_view bytes);

/// The content of a row of `orders`.
std::string seal_orders(const ProgramRecord& programs);
ProgramRecord unseal_orders(std::string_view bytes);

}  // namespace holmgang::lab
