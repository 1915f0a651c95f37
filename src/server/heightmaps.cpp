#include "server/heightmaps.hpp"

#include "hosting/descriptions.hpp"
#include "world/import/import.hpp"

namespace holmgang::server {

bool Heightmaps::is_upload(const Request& request) {
  const std::vector<std::string>& path = request.path;
  return request.method == "POST" && path.size() == 3 && path[0] == "api" && path[1] == "heightmaps";
}

Value Heightmaps::add(const Request& upload) {
  constexpr std::size_t most_kept = 3;
  const auto given = upload.query.find("format");
  const HeightmapFormat format =
      import_parameters(given == upload.query.end() ? Settings() : settings_of(parse_json(given->second), ""))
          .format;
  const auto list_of = [](const std::vector<std::string>& keys) {
    return Value::List(keys.begin(), keys.end());
  };
  std::shared_ptr<const Heightmap> heightmap;
  try {
    heightmap = std::make_shared<const Heightmap>(decode_heightmap(upload.body, upload.path.back(), format));
  } catch (const UnclearFormat& error) {
    return Value::Object{{"unclear", std::string(error.what())},
                         {"parameters", describe_import_parameters()},
                         {"format_keys", list_of(error.keys())}};
  }
  const std::scoped_lock lock(mutex_);
  if (kept_.size() == most_kept) kept_.pop_front();
  kept_.emplace_back(std::to_string(++added_), heightmap);
  return Value::Object{{"id", kept_.back().first},
                       {"source", heightmap->source()},
                       {"parameters", describe_import_parameters()},
                       {"format_keys", list_of(heightmap->format_keys)}};
}

std::shared_ptr<const Heightmap> Heightmaps::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [kept_id, heightmap] : kept_) {
    if (kept_id == id) return heightmap;
  }
  throw Refusal(404, "the server no longer holds this heightmap; open the file again");
}

}  // namespace holmgang::server
