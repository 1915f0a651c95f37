#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <numeric>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/policy/policy.hpp"

// A policy's `.npz` file, which python/holmgang/_policy_file.py writes.
namespace holmgang {
namespace {

using NpyArrays = std::map<std::string, NpyArray>;
constexpr int newest_policy_version = 2;

/// Empties the notes. They may be long, and Python writes things there that are not JSON, such as NaN.
std::string without_notes(std::string_view json) {
  std::string kept;
  int depth = 0;
  bool in_text = false, escaped = false, in_notes = false;
  for (const char c : json) {
    if (in_text) {
      in_text = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (c == '"') {
      in_text = true;
    } else if (c == '{' && ++depth == 2) {
      in_notes = kept.ends_with(R"("notes":)");
      if (in_notes) kept += c;
    } else if (c == '}' && --depth < 2) {
      in_notes = false;
    }
    if (!in_notes && (in_text || c != ' ')) kept += c;
  }
  return kept;
}

Policy::Header take_policy_header(NpyArrays& arrays) {
  const std::string text = without_notes(arrays["header"].text.value_or("{}"));
  arrays.erase("header");
  if (text.size() > limits::configuration_bytes) throw InputError("its header is longer than 1 MiB");
  const Value json = with_place("its header", [&] { return parse_json(text); });
  if (const Value* format = json.find("format"); format == nullptr || *format != Value("holmgang policy"))
    throw InputError("it holds no policy; holmgang.Policy(...).save writes one");
  if (const Value& version = json["version"];
      version != Value(1) && version != Value(newest_policy_version)) {
    throw InputError(fmt::format("it is of version {}, and this Holmgang reads up to {}", to_json(version),
                                 newest_policy_version));
  }
  Policy::Header header;
  with_place("its header", [&] {
    from_value(json, ref_to(header), UnknownKeys::skip);
    if (const auto fault = find_invalid(ref_to(header))) throw InputError(*fault);
    with_place("options", [&] { header.options.object(); });
  });
  return header;
}

Network network_of(NpyArrays arrays, const std::string& activation) {
  if (!is_one_of(activation, {"tanh", "relu"}))
    throw InputError("the activation must be tanh or relu, not " + in_quotes(activation));
  Network network(activation == "tanh" ? Activation::tanh : Activation::relu);
  const auto name_of_array = [&](const char* stem) { return fmt::format("{}_{}", stem, network.depth()); };
  const auto take = [&](const char* stem) {
    if (auto found = arrays.extract(name_of_array(stem))) return std::move(found.mapped());
    throw InputError(fmt::format("expected the array {}{}", name_of_array(stem),
                                 arrays.empty() ? "" : ", but found " + printable(arrays.begin()->first)));
  };
  const auto take_linear = [&](const char* weights, const char* biases) {
    const NpyArray first = take(weights);
    return Linear(first, take(biases));
  };
  while (network.depth() == 0 || !arrays.empty()) {
    with_place(fmt::format("layer {}", network.depth()), [&] {
      if (!arrays.contains(name_of_array("weight_ih")))
        return network.add_linear(take_linear("weights", "biases"));
      Linear from_input = take_linear("weight_ih", "bias_ih");
      network.add_gru(std::move(from_input), take_linear("weight_hh", "bias_hh"));
    });
  }
  return network;
}

Policy policy_in(std::string bytes) {
  NpyArrays arrays = decode_npz(bytes);
  Policy::Header header = take_policy_header(arrays);
  Network network = network_of(std::move(arrays), header.activation);
  const std::size_t choices = std::accumulate(header.parts.begin(), header.parts.end(), std::size_t{0});
  if (network.outputs() != choices) {
    throw InputError(fmt::format("the last layer gives {} logits, but the parts have {} choices",
                                 network.outputs(), choices));
  }
  return {std::move(bytes), std::move(header), std::move(network)};
}

}  // namespace

void Policy::Header::fields(Fields& f) {
  f("game", game).required();
  f("encoding_version", encoding_version).required();
  f("options", options);
  f("parts", parts).range(1, 2e9).required();
  f("activation", activation);
  f("sampled", sampled);
  f("masked", masked);
}

SharedPolicy decode_policy(std::string bytes) {
  constexpr std::size_t most_kept_bytes = std::size_t{1} << 26U, least_share = most_kept_bytes / 256;
  static std::mutex mutex;
  static std::list<SharedPolicy> latest;
  const auto recall = [](const std::string& file) {
    const std::scoped_lock lock(mutex);
    const auto known = std::ranges::find(latest, file, &Policy::file);
    if (known == latest.end()) return SharedPolicy();
    latest.splice(latest.begin(), latest, known);
    return latest.front();
  };
  if (SharedPolicy known = recall(bytes)) return known;

  SharedPolicy policy = std::make_shared<const Policy>(policy_in(std::move(bytes)));
  const std::scoped_lock lock(mutex);
  std::size_t kept = 0;
  latest.remove_if([&](const SharedPolicy& old) {
    kept += std::max(least_share, old->file.size() + old->network.weight_count() * sizeof(float));
    return kept > most_kept_bytes;
  });
  latest.push_front(policy);
  return policy;
}

SharedPolicy load_policy(const std::filesystem::path& file) {
  std::string bytes = read_file(file, most_npz_bytes);
  return with_place(file.filename(), [&] { return decode_policy(std::move(bytes)); });
}

}  // namespace holmgang
