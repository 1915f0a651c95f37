// The libFuzzer program: fuzzer --target=NAME [--seeds=FOLDER] [libFuzzer's arguments]. It writes the
// target's seeds to that folder first.

#include <fmt/core.h>

#include <cstdlib>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "target.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace {

const holmgang::fuzz::Target* chosen = nullptr;

void mutate_bytes(std::string& bytes, holmgang::Random& /*random*/) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 64);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  std::filesystem::path folder;
  for (const std::string_view argument : std::vector<std::string_view>(*arguments, *arguments + *count)) {
    for (const holmgang::fuzz::Target* target : holmgang::fuzz::all_targets()) {
      if (argument == fmt::format("--target={}", target->name)) chosen = target;
    }
    if (argument.starts_with("--seeds=")) folder = argument.substr(argument.find('=') + 1);
  }
  if (chosen == nullptr) {
    fmt::print(stderr, "give --target= and one of these:\n");
    for (const holmgang::fuzz::Target* target : holmgang::fuzz::all_targets())
      fmt::print(stderr, "  {}\n", target->name);
    std::exit(2);
  }
  if (folder.empty()) return 0;
  holmgang::make_folder(folder);
  int number = 0;
  for (const std::string& seed : chosen->seeds())
    holmgang::write_file(folder / fmt::format("seed-{}", ++number), seed);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  holmgang::fuzz::Mutation mutation{holmgang::Random(seed), mutate_bytes};
  std::string input(data, size);
  chosen->mutate(input, mutation);
  return input.copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    chosen->read({data, size});
  } catch (const holmgang::InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a pass.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
