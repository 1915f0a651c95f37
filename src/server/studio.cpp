#include "server/studio.hpp"

#include "holmgang/app/messages.hpp"
#include "hosting/descriptions.hpp"
#include "server/stream/scene.hpp"
#include "world/import/import.hpp"

namespace holmgang::server {
namespace {

bool flag_in(const Value& request, const char* key) {
  return request.find(key) != nullptr && request[key] == Value(true);
}

}  // namespace

Value Studio::open(const std::string& map_name) const {
  const SharedMap map = load_map(context_.library.find(map_name, map_extension));
  return Value::Object{{"scene", Scene(map).whole()},
                       {"info", describe_map(*map)},
                       {"origin", to_value(ref_to(map->origin()))},
                       {"import_parameters", describe_import_parameters()}};
}

Value Studio::preview(const Value& request) const {
  const Draft draft = draft_for(request);
  return Value::Object{
      {"scene", Scene(draft.map).whole()}, {"info", describe_map(*draft.map)}, {"layers", layers_of(draft)}};
}

Value Studio::save(const Value& request) const {
  const std::string& name = request["name"].text();
  return Value::Object{
      {"name", context_.library.save_map(name, *draft_for(request).map, flag_in(request, "overwrite"))}};
}

Draft Studio::draft_for(const Value& request) const {
  const Settings settings = settings_in(request, "settings");
  const Stage last = flag_in(request, "objects") ? Stage::objects : Stage::surface;
  if (const Value* id = request.find("heightmap"))
    return import_heightmap(*find_heightmap(id->text()), settings, seed_in(request), last);
  return context_.registry.generator(request["generator"].text()).draft(settings, seed_in(request), last);
}

Value Studio::add_heightmap(const std::string& name, const std::string& bytes, const Value& format) {
  constexpr std::size_t most_kept = 3;
  std::shared_ptr<const Heightmap> heightmap;
  try {
    heightmap = std::make_shared<const Heightmap>(
        decode_heightmap(bytes, name, import_parameters(settings_of(format, "")).format));
  } catch (const UnclearFormat& error) {
    return Value::Object{{"unclear", error.what()},
                         {"parameters", describe_import_parameters()},
                         {"format_keys", to_value(ref_to(error.keys()))}};
  }
  const std::scoped_lock lock(mutex_);
  if (heightmaps_.size() == most_kept) heightmaps_.pop_front();
  heightmaps_.emplace_back(std::to_string(++added_), heightmap);
  return Value::Object{{"id", heightmaps_.back().first},
                       {"source", heightmap->source()},
                       {"parameters", describe_import_parameters()},
                       {"format_keys", to_value(ref_to(heightmap->format_keys))}};
}

std::shared_ptr<const Heightmap> Studio::find_heightmap(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [kept_id, heightmap] : heightmaps_) {
    if (kept_id == id) return heightmap;
  }
  throw HttpError(404, "the server no longer holds this heightmap; open the file again");
}

}  // namespace holmgang::server
