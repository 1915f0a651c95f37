#include <map>

#include "core/csv.hpp"
#include "engine/replay/export.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

using Row = std::vector<std::pair<std::string, const Value*>>;

/// Objects spread over columns with dotted names. Lists stay in one cell.
void flatten(const std::string& column, const Value& value, Row& row) {
  if (const auto* members = value.get<Value::Object>()) {
    const std::string prefix = column.empty() ? "" : column + ".";
    for (const auto& [key, member] : *members) flatten(prefix + key, member, row);
  } else if (!value.is_null()) {
    row.emplace_back(column, &value);
  }
}

bool holds_objects(const Value& value) {
  const auto* items = value.get<Value::List>();
  return items != nullptr && (items->empty() || items->front().get<Value::Object>() != nullptr);
}

/// A row for each record. A frame's lists of objects, such as its players, get a row for each item instead of
/// a cell, so that positions can be plotted straight from the table.
void for_each_row(const Replay& replay, const std::function<void(const Row&)>& visit) {
  for_each_record(replay, [&](const Value& record) {
    // The many keys of these two would widen every row, so each goes in one cell.
    if (record["type"] == Value("header") || record["type"] == Value("result")) {
      visit({{"type", &record["type"]}, {"details", &record}});
      return;
    }
    Row row;
    // A refused order may have any keys at all, so it stays in one cell too.
    if (record["type"] == Value("journal")) {
      for (const auto& [key, member] : record.object()) row.emplace_back(key, &member);
      visit(row);
      return;
    }
    flatten("", record, row);
    if (record["type"] != Value("frame")) {
      visit(row);
      return;
    }
    Row own;
    Row tables;
    for (auto& cell : row) (holds_objects(*cell.second) ? tables : own).push_back(std::move(cell));
    visit(own);
    for (const auto& [name, items] : tables) {
      const Value type = "frame." + name;
      for (const Value& item : items->list()) {
        Row part{{"type", &type}, {"time", &record["time"]}};
        flatten("", item, part);
        visit(part);
      }
    }
  });
}

}  // namespace

void export_csv(const Replay& replay, SafeFile& file) {
  std::vector<Value> names{"type", "time"};
  std::map<std::string, std::size_t> columns{{"type", 0}, {"time", 1}};
  for_each_row(replay, [&](const Row& row) {
    for (const auto& [name, value] : row) {
      if (columns.try_emplace(name, names.size()).second) names.emplace_back(name);
    }
    if (names.size() > 1000) throw InputError("the replay has too many fields for a table");
  });
  file.write(csv_line(names));
  for_each_row(replay, [&](const Row& row) {
    std::vector<Value> cells(names.size());
    for (const auto& [name, value] : row) cells[columns.at(name)] = *value;
    file.write(csv_line(cells));
  });
}

}  // namespace holmgang
