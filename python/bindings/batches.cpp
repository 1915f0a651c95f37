#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/learning/match_batch.hpp"
#include "hosting/learning/match_picture.hpp"
#include "hosting/team_count.hpp"

namespace holmgang::python {
namespace {

using BatchHandle = Exclusive<MatchBatch>;

const MatchBatch& copyable(const BatchHandle& self) {
  if (self->runs_programs()) {
    throw nb::type_error(
        "an environment cannot be copied or pickled while its agents' processes run; do that before reset() "
        "or after close()");
  }
  return *self;
}

BatchHandle create_batch(nb::handle spec, const std::vector<MapHandle>& handles) {
  std::vector<SharedMap> maps;
  maps.reserve(handles.size());
  for (const MapHandle& handle : handles) maps.push_back(handle.map);
  return BatchHandle(std::make_unique<MatchBatch>(registry(), read_as<BatchSpec>(spec), maps));
}

/// The text of the game's list, or null if it has none.
Value discrete_actions_of(const GameEntry& game) {
  const auto found = std::ranges::find(game.files, "data/discrete_actions.json", &EmbeddedFile::path);
  return found == game.files.end() ? Value() : Value(std::string(found->text));
}

nb::object facts_of_batch(BatchHandle& self) {
  const MatchBatch& batch = *self;
  const Encoding& encoding = batch.encoding();
  const std::vector<Feature> observation = features_of(encoding.observation);
  const std::vector<Feature> state = features_of(encoding.state);
  const std::vector<std::string> map_parameters = batch.map_parameters();
  return to_python(Value::Object{{"maps", batch.maps()},
                                 {"map_parameters", to_value(ref_to(map_parameters))},
                                 {"seats", batch.seats()},
                                 {"version", encoding.version},
                                 {"options", encoding.options},
                                 {"turns_per_step", encoding.turns_per_step},
                                 {"observation", to_value(ref_to(observation))},
                                 {"groups", to_value(ref_to(encoding.observation))},
                                 {"discrete_actions", discrete_actions_of(batch.game())},
                                 {"state", to_value(ref_to(state))},
                                 {"actions", to_value(ref_to(encoding.actions))}});
}

/// Flat and read-only. It keeps the batch alive, and changes with it.
template <class T>
nb::object array_over(const std::vector<T>& numbers, nb::handle owner) {
  return nb::ndarray<nb::numpy, const T>(numbers.data(), {numbers.size()}, owner).cast();
}

nb::object rows_of_batch(nb::handle self) {
  const MatchBatch::Rows& rows = nb::cast<BatchHandle&>(self)->rows();
  return nb::make_tuple(array_over(rows.observations, self), array_over(rows.masks, self),
                        array_over(rows.rewards, self), array_over(rows.outcomes, self),
                        array_over(rows.active, self), array_over(rows.over, self));
}

nb::object seated(BatchHandle& self, nb::handle request, nb::handle settings) {
  const MatchPlan plan = spec_from(request).plan;
  const auto changes = read_as<Settings>(settings);
  return to_python(
      ref_to(self.run([&](MatchBatch& batch) { return batch.seated(plan, changes, SignalCheck{}); })));
}

void start_episodes(BatchHandle& self, nb::handle starts) {
  const auto orders = read_as<std::vector<EpisodeStart>>(starts);
  self.run([&](MatchBatch& batch) { batch.start(orders, SignalCheck{}); });
}

nb::list step_batch(BatchHandle& self, const std::vector<int>& matches,
                    const nb::ndarray<const int, nb::c_contig, nb::device::cpu>& choices) {
  self.run([&](MatchBatch& batch) { batch.step(matches, {choices.data(), choices.size()}, SignalCheck{}); });
  nb::list faults;
  for (const auto& [match, fault] : self->take_new_faults())
    faults.append(nb::make_tuple(match, fault.crashed, to_python(Value(fault.message))));
  return faults;
}

void write_batch_replays(BatchHandle& self, const std::vector<int>& matches) {
  self.run([&](MatchBatch& batch) { batch.write_replays(matches, SignalCheck{}); });
}

void restore_batch(BatchHandle& self, const nb::bytes& bytes) {
  self.run([saved = view_of(bytes)](MatchBatch& batch) { batch.restore(saved, SignalCheck{}); });
}

}  // namespace

void bind_batches(nb::module_& module) {
  module.attr("PICTURE_SIDE") = match_picture_side;
  module.def("default_opponent",
             [](const std::string& game) { return registry().game(game).default_opponent; });
  module.def("fewest_teams", [](const std::string& name, nb::handle given) {
    const GameEntry& game = registry().game(name);
    Settings settings;
    from_value(from_python(given), ref_to(settings));
    // The others are the encoder's options, or mistakes that the batch explains.
    std::erase_if(settings, [&](const Setting& setting) {
      return std::ranges::count(game.rules->fields, setting.key, &Field::name) == 0;
    });
    return fewest_teams(game, game.rules_with(settings));
  });
  module.def("make_replay_folder", [](const nb::bytes& path) {
    const std::filesystem::path folder = view_of(path);
    make_folder(folder);
    check_writable(folder / "episode.hreplay");
  });

  nb::class_<BatchHandle>(module, "Batch")
      .def_static("create", create_batch)
      .def("copy",
           [](BatchHandle& self) { return BatchHandle(std::make_unique<MatchBatch>(copyable(self))); })
      .def("facts", facts_of_batch)
      .def("rows", rows_of_batch)
      .def("seated", seated)
      .def("encoder_options_with",
           [](BatchHandle& self, nb::handle settings) {
             return to_python(self->encoder_options_with(read_as<Settings>(settings)));
           })
      .def("start", start_episodes)
      .def("step", step_batch)
      .def("write_replays", write_batch_replays)
      .def("close", [](BatchHandle& self) { return self->close(); })
      .def("match",
           [](BatchHandle& self, int index) { return handle_for(self->match(index), self->policies(index)); })
      .def("result", [](BatchHandle& self, int index) { return to_python(ref_to(self->result(index))); })
      .def("state", [](BatchHandle& self, int index) { return bytes_of(self->state(index)); })
      .def("picture",
           [](BatchHandle& self, int index) { return bytes_of(match_picture(self->match(index)).pixels); })
      .def("encode", [](BatchHandle& self) { return bytes_of(copyable(self).save()); })
      .def("restore", restore_batch);
}

}  // namespace holmgang::python
