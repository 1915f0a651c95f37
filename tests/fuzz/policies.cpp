#include <fmt/core.h>
#include <zlib.h>

#include "hosting/policy/policy.hpp"
#include "mutators.hpp"

// An input is an archive, or a list of its members, which gets past the checksums.
namespace holmgang::fuzz {
namespace {

constexpr std::string_view member_end = "\n--\n";

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

/// Each member is a line with its name, its content, and `member_end`.
std::string zip_of(std::string_view members) {
  std::string files, directory;
  std::size_t count = 0;
  for (; !members.empty(); ++count) {
    const std::string name(take_line(members));
    const std::string content(members.substr(0, members.find(member_end)));
    members.remove_prefix(std::min(members.size(), content.size() + member_end.size()));
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
    const std::string size = little_endian(content.size(), 4);
    const std::string common = fmt::format("{}{}{}{}{}", std::string(10, '\0'), little_endian(checksum, 4),
                                           size, size, little_endian(name.size(), 4));
    directory += fmt::format("PK\1\2{}{}{}{}{}", little_endian(0, 2), common, std::string(10, '\0'),
                             little_endian(files.size(), 4), name);
    files += fmt::format("PK\3\4{}{}{}", common, name, content);
  }
  return fmt::format("{}{}PK\5\6{}{}{}{}{}", files, directory, little_endian(0, 4),
                     little_endian(count << 16U | count, 4), little_endian(directory.size(), 4),
                     little_endian(files.size(), 4), little_endian(0, 2));
}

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
