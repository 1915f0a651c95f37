#pragma once

#include "lab/store/records.hpp"
#include "lab/store/sqlite.hpp"

// The layout of a results database.
namespace holmgang::lab {

/// Whether it has no tables, as when a run was killed at its very start. Throws InputError if it is another
/// program's database or a newer Holmgang's.
bool is_blank_database(const Connection& connection);

/// Whether its header marks the file as a results database, of any version. It takes no lock.
bool is_results_file(const std::filesystem::path& path);

/// Replaces any that are there. Call it within a transaction.
void create_tables(const Connection& connection, const std::vector<StatInfo>& stats);

/// The content of a row of `orders`.
std::string seal_orders(const std::vector<RecordedOrder>& orders);
std::vector<RecordedOrder> unseal_orders(std::string_view bytes);

}  // namespace holmgang::lab
