#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "holmgang/core/files.hpp"
#include "hosting/learning/match_batch.hpp"
#include "hosting/learning/match_picture.hpp"

namespace holmgang::python {
namespace {

/// What Python holds for a batch.
class BatchHandle {
 public:
  explicit BatchHandle(MatchBatch batch) : batch_(std::move(batch)) {}

  MatchBatch& idle() {
    if (busy_) throw std::logic_error("the environment is in use by another thread");
    return batch_;
  }

  /// Calls `work(batch, heartbeat)` without the GIL.
  template <class Work>
  void run(const Work& work) {
    MatchBatch& batch = idle();
    busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> release(&busy_, [](bool* busy) { *busy = false; });
    without_gil([&] { work(batch, Workers::Heartbeat(SignalCheck{})); });
  }

 private:
  MatchBatch batch_;
  bool busy_ = false;  ///< Guarded by the GIL.
};

BatchHandle create_batch(nb::handle spec, const std::vector<MapHandle>& handles) {
  std::vector<SharedMap> maps;
  maps.reserve(handles.size());
  for (const MapHandle& handle : handles) maps.push_back(handle.map);
  return BatchHandle(MatchBatch(registry(), read_as<BatchSpec>(spec), maps));
}

nb::object facts_of_batch(BatchHandle& self) {
  const MatchBatch& batch = self.idle();
  const Encoding& encoding = batch.encoding();
  const std::vector<Feature> observation = features_of(encoding.observation);
  const std::vector<Feature> state = features_of(encoding.state);
  return to_python(Value::Object{{"maps", batch.maps()},
                                 {"seats", batch.seats()},
                                 {"version", encoding.version},
                                 {"options", encoding.options},
                                 {"turns_per_step", encoding.turns_per_step},
                                 {"observation", to_value(ref_to(observation))},
                                 {"state", to_value(ref_to(state))},
                                 {"actions", to_value(ref_to(encoding.actions))}});
}

/// Flat and read-only. It keeps the batch alive, and changes with it.
template <class T>
nb::object array_over(const std::vector<T>& numbers, nb::handle owner) {
  return nb::ndarray<nb::numpy, const T>(numbers.data(), {numbers.size()}, owner).cast();
}

nb::object rows_of_batch(nb::handle self) {
  const MatchBatch::Rows& rows = nb::cast<BatchHandle&>(self).idle().rows();
  return nb::make_tuple(array_over(rows.observations, self), array_over(rows.masks, self),
                        array_over(rows.rewards, self), array_over(rows.outcomes, self),
                        array_over(rows.over, self));
}

void start_episodes(BatchHandle& self, nb::handle starts) {
  const auto orders = read_as<std::vector<EpisodeStart>>(starts);
  self.run([&](MatchBatch& batch, const Workers::Heartbeat& heartbeat) { batch.start(orders, heartbeat); });
}

void step_batch(BatchHandle& self, const std::vector<int>& matches,
                const nb::ndarray<const int, nb::c_contig, nb::device::cpu>& choices) {
  self.run([&](MatchBatch& batch, const Workers::Heartbeat& heartbeat) {
    batch.step(matches, {choices.data(), choices.size()}, heartbeat);
  });
}

void write_batch_replays(BatchHandle& self, const std::vector<int>& matches) {
  self.run([&](MatchBatch& batch, const Workers::Heartbeat& heartbeat) {
    batch.write_replays(matches, heartbeat);
  });
}

void restore_batch(BatchHandle& self, const nb::bytes& bytes) {
  self.run([saved = view_of(bytes)](MatchBatch& batch, const Workers::Heartbeat& heartbeat) {
    batch.restore(saved, heartbeat);
  });
}

nb::bytes state_in_batch(BatchHandle& self, int index) {
  std::vector<float> state(self.idle().encoding().state_size());
  self.idle().encode_state(index, state);
  return bytes_of(state);
}

}  // namespace

void bind_batches(nb::module_& module) {
  module.attr("PICTURE_SIDE") = match_picture_side;
  module.def("default_opponent",
             [](const std::string& game) { return registry().game(game).default_opponent; });
  module.def("make_replay_folder", [](const nb::bytes& path) {
    const std::filesystem::path folder = view_of(path);
    make_folder(folder);
    check_writable(folder / "episode.hreplay");
  });

  nb::class_<BatchHandle>(module, "Batch")
      .def_static("create", create_batch)
      .def("copy", [](BatchHandle& self) { return BatchHandle(self.idle()); })
      .def("facts", facts_of_batch)
      .def("rows", rows_of_batch)
      .def("seated",
           [](BatchHandle& self, nb::handle request) {
             return to_python(ref_to(self.idle().seated(spec_from(request).plan)));
           })
      .def("encoder_options_with",
           [](BatchHandle& self, nb::handle settings) {
             return to_python(self.idle().encoder_options_with(read_as<Settings>(settings)));
           })
      .def("start", start_episodes)
      .def("step", step_batch)
      .def("write_replays", write_batch_replays)
      .def("dismiss_threads", [](BatchHandle& self) { self.idle().dismiss_threads(); })
      .def("match", [](BatchHandle& self, int index) { return Match(self.idle().match(index)); })
      .def("state", state_in_batch)
      .def("picture", [](BatchHandle& self,
                         int index) { return bytes_of(match_picture(self.idle().match(index)).pixels); })
      .def("encode", [](BatchHandle& self) { return bytes_of(self.idle().save()); })
      .def("restore", restore_batch);
}

}  // namespace holmgang::python
