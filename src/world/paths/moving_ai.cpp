#include "world/paths/moving_ai.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// The largest grid in UTF-16, with room for line ends and trailing spaces.
constexpr std::size_t most_grid_file_bytes =
    std::size_t{2} * (limits::grid_side + 64) * (limits::grid_side + 64);
constexpr std::size_t most_scenario_file_bytes = std::size_t{1} << 26U;

/// Calls `read` with each line that is not blank, trimmed. Its errors get the file and the line in front.
void read_filled_lines(const std::filesystem::path& path, std::size_t most_bytes, const auto& read) {
  const std::string text = read_text_file(path, most_bytes);
  std::size_t number = 0;
  try {
    for (std::size_t begin = 0; begin < text.size();) {
      const std::size_t end = std::min(text.find('\n', begin), text.size());
      const std::string_view line = trimmed(std::string_view(text).substr(begin, end - begin));
      ++number;
      if (!line.empty()) read(line);
      begin = end + 1;
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", path.string(), number, error.what()));
  }
}

/// Removes the last word from a trimmed line. A map's name may hold spaces, so lines are read from the end.
std::string_view take_last_word(std::string_view& line) {
  const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
  line = trimmed(line.substr(0, line.size() - word.size()));
  return word;
}

std::string first_word_in_lower_case(std::string_view line) {
  return lower_case(line.substr(0, line.find_first_of(" \t")));
}

int cells_from(std::string_view name, std::string_view word, int low, int high) {
  const std::optional<double> number = parse_number(word);
  if (!number || *number != std::floor(*number) || *number < low || *number > high)
    throw InputError(
        fmt::format("{} must be a whole number from {} to {}, not {}", name, low, high, in_quotes(word)));
  return static_cast<int>(*number);
}

class MovingAiGridReader {
 public:
  void read(std::string_view line) { in_rows_ ? read_row(line) : read_header(line); }

  MovingAiMap finish() {
    if (!in_rows_) throw InputError("this is not a Moving AI grid: it has no line 'map'");
    if (rows_ < height_)
      throw InputError(
          fmt::format("it is cut short: the height is {}, but the rows end after {}", height_, rows_));
    return {width_, height_, std::move(cells_)};
  }

 private:
  void read_header(std::string_view line) {
    const std::string key = first_word_in_lower_case(line);
    const std::string_view value = trimmed(line.substr(key.size()));
    if (key == "height" || key == "width") {
      int& side = key == "height" ? height_ : width_;
      if (side != 0) throw InputError(fmt::format("the {} is given twice", key));
      side = cells_from("the " + key, value, 1, limits::grid_side);
    } else if (key == "type") {
      if (lower_case(value) != "octile")
        throw InputError("the type must be 'octile', not " + in_quotes(value));
    } else if (key == "map" && value.empty()) {
      if (width_ == 0 || height_ == 0)
        throw InputError(fmt::format("the {} must come before 'map'", width_ == 0 ? "width" : "height"));
      in_rows_ = true;
    } else {
      throw InputError(
          "a Moving AI grid starts with the lines 'type octile', 'height N', 'width N' and 'map', not " +
          in_quotes(line));
    }
  }

  void read_row(std::string_view line) {
    if (++rows_ > height_)
      throw InputError(fmt::format("there are more rows than the height of {}", height_));
    for (std::size_t i = 0; i < std::min<std::size_t>(line.size(), width_); ++i) {
      if (std::string_view(".GSgs@OTW#otw").find(line[i]) == std::string_view::npos) {
        throw InputError(
            fmt::format("column {} has {}; land is . G S, water is W, and blocked cells are @ O T #", i + 1,
                        in_quotes(line.substr(i, 1))));
      }
      cells_ += line[i];
    }
    if (std::ssize(line) != width_)
      throw InputError(fmt::format("the row's length is {}, but the width is {}", line.size(), width_));
  }

  int width_ = 0, height_ = 0, rows_ = 0;
  bool in_rows_ = false;
  std::string cells_;
};

int scenario_cell(std::string_view end, std::string_view x, std::string_view y, const PathGrid& grid) {
  const std::optional<double> column = parse_number(x), row = parse_number(y);
  if (column && row && (*column < 0 || *column >= grid.columns() || *row < 0 || *row >= grid.rows())) {
    throw InputError(fmt::format("the {} ({}, {}) is outside the grid, which runs from (0, 0) to ({}, {})",
                                 end, *column, *row, grid.columns() - 1, grid.rows() - 1));
  }
  const int whole_column = cells_from(fmt::format("the {}'s x", end), x, 0, grid.columns() - 1);
  return grid.cell(whole_column, cells_from(fmt::format("the {}'s y", end), y, 0, grid.rows() - 1));
}

Scenario scenario_from(std::string_view line, const PathGrid& grid) {
  std::array<std::string_view, 8> words;
  std::string_view bucket = line;
  for (std::size_t i = words.size(); i-- > 0;) words[i] = take_last_word(bucket);
  if (bucket.empty()) {
    throw InputError(
        "a scenario has nine fields between tabs or spaces (bucket, map, width, height, start x and y, goal "
        "x and y, length), not " +
        in_quotes(printable_line(line)));
  }
  const auto& [name, width, height, start_x, start_y, goal_x, goal_y, length] = words;
  const int columns = cells_from("the width", width, 1, limits::grid_side);
  const int rows = cells_from("the height", height, 1, limits::grid_side);
  Scenario scenario{scenario_cell("start", start_x, start_y, grid),
                    scenario_cell("goal", goal_x, goal_y, grid)};
  if (columns != grid.columns() || rows != grid.rows()) {
    throw InputError(fmt::format("the scenario is for {}, of {} by {} cells, but the grid has {} by {}",
                                 in_quotes(name), columns, rows, grid.columns(), grid.rows()));
  }
  std::string with_point(length);
  std::ranges::replace(with_point, ',', '.');
  const std::optional<double> optimal = parse_number(with_point);
  if (!optimal) throw InputError("the length must be a number, not " + in_quotes(length));
  scenario.optimal_length = *optimal;
  return scenario;
}

}  // namespace

PathGrid MovingAiMap::grid(Medium medium) const {
  const std::string_view open = medium == Medium::land ? ".GSgs" : "Ww";
  std::vector<std::uint8_t> costs(cells.size());
  std::ranges::transform(cells, costs.begin(),
                         [&](char cell) { return open.find(cell) != std::string_view::npos; });
  return {width, height, std::move(costs)};
}

MovingAiMap load_moving_ai_map(const std::filesystem::path& path) {
  MovingAiGridReader reader;
  read_filled_lines(path, most_grid_file_bytes, [&](std::string_view line) { reader.read(line); });
  return with_place(path.string(), [&] { return reader.finish(); });
}

std::vector<Scenario> load_scenarios(const std::filesystem::path& path, const PathGrid& grid) {
  std::vector<Scenario> scenarios;
  bool has_version = false;
  read_filled_lines(path, most_scenario_file_bytes, [&](std::string_view line) {
    const std::string key = first_word_in_lower_case(line);
    if (key != "version") return scenarios.push_back(scenario_from(line, grid));
    const std::string_view version = trimmed(line.substr(key.size()));
    if (parse_number(version) != 1) throw InputError("the version must be 1, not " + in_quotes(version));
    has_version = true;
  });
  if (scenarios.empty() && !has_version) throw InputError(path.string() + ": the file is empty");
  return scenarios;
}

}  // namespace holmgang
