#include "cli/spool.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace holmgang::cli {
namespace {

constexpr std::size_t most_spooled_in_memory = std::size_t{8} << 20U;

[[noreturn]] void fail_to_spool() {
  const int reason = errno;
  throw std::system_error(reason, std::generic_category(),
                          "cannot keep the output in " + std::filesystem::temp_directory_path().string());
}

}  // namespace

void Spool::write(std::string_view text) {
  held_ += text;
  if (held_.size() >= most_spooled_in_memory) spill();
}

void Spool::spill() {
  if (!file_) {
    std::string name = (std::filesystem::temp_directory_path() / "holmgang-XXXXXX").string();
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) fail_to_spool();
    unlink(name.c_str());
    file_.reset(fdopen(descriptor, "w+"));
  }
  if (!file_ || std::fwrite(held_.data(), 1, held_.size(), file_.get()) != held_.size()) fail_to_spool();
  held_.clear();
}

void Spool::print() {
  if (file_) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail_to_spool();
    std::string block(std::size_t{1} << 16U, '\0');
    while (std::feof(file_.get()) == 0) {
      const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get());
      if (std::ferror(file_.get()) != 0) fail_to_spool();
      fmt::print("{}", std::string_view(block.data(), size));
    }
  }
  fmt::print("{}\n", held_);
}

}  // namespace holmgang::cli
