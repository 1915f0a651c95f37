#include <fmt/core.h>

#include "hosting/policy/policy.hpp"
#include "mutators.hpp"
#include "zips.hpp"

// An input is an archive, or a list of its members, which gets past the checksums.
namespace holmgang::fuzz {
namespace {

std::string npy_member(const char* name, const char* type, const char* shape, const std::string& data) {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': True, 'shape': ({}), }}", type, shape);
  return fmt::format("{}.npy\n\x93NUMPY{}{}{}{}{}", name, little_endian(1, 2),
                     little_endian(header.size(), 2), header, data, member_end);
}

std::vector<std::string> policy_seeds() {
  std::string header;
  for (const char c :
       std::string_view(R"({"format": "holmgang policy", "version": 2, "game": "g", "parts": [1, 2],
      "encoding_version": 1, "options": {"rays": 2}, "activation": "tanh", "notes": {"a": NaN}})"))
    header += little_endian(c, 4);
  const std::string data(24, '<');
  const std::string perceptron = npy_member("header", "<U200", "", header) +
                                 npy_member("weights_0", "<f4", "3, 2", data) +
                                 npy_member("biases_0", ">f8", "3,", data);
  const std::string recurrent =
      perceptron + npy_member("weight_ih_1", "<f2", "3, 3", data) +
      npy_member("weight_hh_1", "|i1", "3, 1", data) + npy_member("bias_ih_1", "<u2", "3,", data) +
      npy_member("bias_hh_1", "|b1", "3,", data) + npy_member("weights_2", "<i8", "3, 1", data) +
      npy_member("biases_2", "<f4", "3,", data);
  return {perceptron, recurrent, zip_of(recurrent)};
}

void read_policy(std::string_view input) {
  const SharedPolicy policy = decode_policy(input.starts_with("PK") ? std::string(input) : zip_of(input));
  const std::vector<float> observation(policy->network.inputs(), 0.5F);
  const std::vector<std::uint8_t> mask(policy->network.outputs(), 1);
  std::vector<float> memory(policy->network.memory_size());
  for (const bool sampled : {false, true}) {
    const std::vector<int> choices = policy->choose(observation, mask, memory, sampled);
    for (std::size_t part = 0; part < choices.size(); ++part)
      require(choices[part] < policy->header.parts.at(part), "a policy's choices are in range");
  }
}

}  // namespace

const Target policy_target{"policy", policy_seeds, mutate_text, read_policy};

}  // namespace holmgang::fuzz
