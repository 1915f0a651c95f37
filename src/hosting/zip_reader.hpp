#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace holmgang {

struct ZipMember {
  std::string name;        ///< As it is stored: it may be in any encoding, and lead anywhere.
  std::uint64_t size = 0;  ///< Unpacked, as the archive claims.
  bool is_link = false;
  std::uint64_t offset = 0, number = 0;  ///< Its place in the archive's directory.
};

/// Reads a zip archive one member at a time. Its InputErrors call the archive "it".
class ZipReader {
 public:
  /// The bytes must outlive the reader. `kind` is what they should be, as in "zip file".
  ZipReader(std::string_view bytes, std::string_view kind);
  explicit ZipReader(const std::filesystem::path& file);

  /// List all that you need before the first `read`.
  std::optional<ZipMember> next();

  /// Unpacks no more than `member.size`, whatever the archive holds, so check that against your limit.
  std::string read(const ZipMember& member);

 private:
  ZipReader(void* opened, std::uint64_t size, std::string_view kind);

  std::unique_ptr<void, int (*)(void*)> zip_;
  std::uint64_t unclaimed_;  ///< The archive's bytes that no member so far takes up.
  int status_;               ///< Of the move to the member that `next` will give.
};

}  // namespace holmgang
