#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/cell_number.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "world/import/formats.hpp"

namespace holmgang {
namespace {

/// The words of a grid. Line ends mean nothing, since rows may be wrapped.
class EsriWords {
 public:
  explicit EsriWords(std::string_view text) : rest_(text) { advance(); }

  /// Empty at the end.
  std::string_view word() const { return word_; }

  void advance() {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\n'; };
    std::size_t start = 0;
    int line = line_;
    for (; start < rest_.size() && is_blank(rest_[start]); ++start) line += rest_[start] == '\n' ? 1 : 0;
    std::size_t end = start;
    while (end < rest_.size() && !is_blank(rest_[end])) ++end;
    word_ = rest_.substr(start, end - start);
    rest_.remove_prefix(end);
    if (!word_.empty()) line_ = line;
  }

  /// NaN for a word that marks missing data. ArcGIS writes decimal commas in some languages.
  std::optional<double> number() const {
    if (const std::optional<double> plain = parse_number(word_)) return plain;
    std::string text = lower_case(word_);
    if (text == "nan" || text == "-nan" || text == "null" || text == marker_) return Heightmap::no_data;
    std::ranges::replace(text, ',', '.');
    return parse_number(text);
  }

  /// From here on, this word marks missing data too, unless it is a number.
  void take_as_marker() {
    if (!word_.empty() && !number()) marker_ = lower_case(word_);
  }

  double take_number() {
    const std::optional<double> value = number();
    if (!value) fail(word_.empty() ? "the grid is truncated in its header" : not_a_number(word_));
    advance();
    return *value;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(fmt::format("line {}: {}", line_, cause));
  }

 private:
  std::string_view rest_, word_;
  std::optional<std::string> marker_;
  int line_ = 1;
};

/// In well-known text, or in ArcInfo's keywords. A projected system names the geographic one that it is based
/// on.
bool is_geographic_system(std::string_view projection) {
  const std::string text = lower_case(projection);
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  return !has("projcs") && !has("projcrs") && (has("geog") || has("geodcrs"));
}

class EsriHeader {
 public:
  explicit EsriHeader(EsriWords& words) {
    const std::vector<std::string> keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                        "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    while (!words.word().empty() && is_letter(words.word().front()) && !words.number()) {
      std::string key = lower_case(words.word());
      if (key.ends_with("centre")) key.replace(key.size() - 2, 2, "er");
      if (key == "nodata") key = "nodata_value";
      if (std::ranges::find(keys, key) == keys.end()) {
        const EsriWords unknown = words;
        words.advance();
        if (words.word().empty()) words.fail("the grid is truncated in its header");
        unknown.fail(unknown_name("key", unknown.word(), keys));
      }
      if (values_.contains(key)) words.fail(key + " is given twice");
      words.advance();
      if (key == "nodata_value") words.take_as_marker();
      if (const double value = words.number().value_or(1); !suits(key, value))
        words.fail(fmt::format("{} cannot be {}", key, in_quotes(words.word())));
      values_[key] = words.take_number();
    }
    for (const char* key : {"ncols", "nrows"}) {
      if (!values_.contains(key)) words.fail(fmt::format("the header of an ESRI ASCII grid needs {}", key));
    }
  }

  double get(const std::string& key, double otherwise = 0) const {
    const auto found = values_.find(key);
    return found == values_.end() ? otherwise : found->second;
  }

  /// Only a .prj file names the unit. Without one, small cells that lie on the globe are taken for degrees.
  float aspect(std::string_view projection) const {
    const double dx = get("dx", get("cellsize", 1));
    const double dy = get("dy", get("cellsize", 1));
    const double west = get("xllcorner", get("xllcenter", dx / 2) - dx / 2);
    const double south = get("yllcorner", get("yllcenter", dy / 2) - dy / 2);
    const double north = south + dy * get("nrows");
    const bool on_globe = south >= -91 && north <= 91 && west >= -181 && west + dx * get("ncols") <= 361;
    const bool in_degrees = on_globe && (projection.empty() ? dy <= 0.25 && (west != 0 || south != 0)
                                                            : is_geographic_system(projection));
    return static_cast<float>(
        std::clamp(dx / dy * (in_degrees ? aspect_at_latitude((south + north) / 2) : 1), 0.1, 10.0));
  }

 private:
  static bool suits(const std::string& key, double value) {
    if (key == "ncols" || key == "nrows") return value >= 1 && value == std::floor(value);
    if (key == "cellsize" || key == "dx" || key == "dy") return value > 0;
    return key == "nodata_value" || !std::isnan(value);
  }

  std::map<std::string, double> values_;
};

}  // namespace

Heightmap decode_esri_grid(std::string_view bytes, std::string_view projection) {
  const std::string text = decode_text(bytes);
  EsriWords words(text);
  const EsriHeader header(words);
  check_heightmap_sides(header.get("ncols"), header.get("nrows"));
  Heightmap heightmap{.width = static_cast<int>(header.get("ncols")),
                      .height = static_cast<int>(header.get("nrows")),
                      .aspect = header.aspect(trimmed(projection)),
                      .is_survey = true};

  const auto wanted = static_cast<std::size_t>(heightmap.width) * heightmap.height;
  const std::string promise =
      fmt::format("ncols and nrows promise {} x {} = {}", heightmap.width, heightmap.height, wanted);
  std::size_t found = 0;
  EsriWords counted = words;
  for (; found < wanted && !counted.word().empty(); ++found) counted.advance();
  if (!counted.word().empty()) counted.fail("there are more values than " + promise);
  if (found < wanted) {
    counted.fail(fmt::format("the grid is truncated after {} values, but {}; download or export it again",
                             found, promise));
  }

  const double marker = header.get("nodata_value", -9999);
  heightmap.samples.resize(wanted);
  for (float& sample : heightmap.samples) {
    const double value = words.take_number();
    sample = is_no_data_marker(value, marker) ? Heightmap::no_data : height_or_no_data(value);
  }
  clear_usual_markers(heightmap.samples);
  return heightmap;
}

}  // namespace holmgang
