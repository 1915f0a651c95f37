#include "holmgang/core/files.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Makes writes past a size fail, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_limit_);
    const rlimit limit{bytes, old_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &old_limit_);
    std::signal(SIGXFSZ, old_handler_);
  }

 private:
  void (*old_handler_)(int);
  rlimit old_limit_{};
};

TEST(SafeFile, ReplacesTheContentOnlyOnCommit) {
  const Scratch scratch;
  scratch.write("save", "old");
  SafeFile file(scratch / "save");
  file.write(std::string(100'000, 'n'));
  file.write("ew");
  EXPECT_EQ(scratch.read("save"), "old");
  file.commit();
  EXPECT_TRUE(scratch.read("save") == std::string(100'000, 'n') + "ew");
  EXPECT_THAT(scratch.names(), ElementsAre("save"));
}

TEST(SafeFile, LeavesNoTraceWhenAbandoned) {
  const Scratch scratch;
  scratch.write("save", "old");
  SafeFile(scratch / "save").write("new");
  SafeFile(scratch / "other").write("new");
  EXPECT_EQ(scratch.read("save"), "old");
  EXPECT_THAT(scratch.names(), ElementsAre("save"));
}

TEST(SafeFile, KeepsTheOldContentWhenAWriteFails) {
  const Scratch scratch;
  scratch.write("save", "old");
  // The small write is buffered, so it fails only in `commit`.
  for (const std::size_t size : {200U, 1'000'000U}) {
    const auto write_too_much = [&] {
      const FileSizeLimit limit(100);
      write_file(scratch / "save", std::string(size, 'n'));
    };
    EXPECT_THAT(write_too_much, testing::ThrowsMessage<std::system_error>(HasSubstr("save")));
    EXPECT_EQ(scratch.read("save"), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("save"));
  }
}

TEST(SafeFile, KeepsPermissionsAndWritesThroughLinks) {
  const Scratch scratch;
  constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  scratch.write("save", "old");
  fs::permissions(scratch / "save", owner_only);
  fs::create_symlink("save", scratch / "link");
  write_file(scratch / "link", "new");
  EXPECT_TRUE(fs::is_symlink(scratch / "link"));
  EXPECT_EQ(scratch.read("save"), "new");
  EXPECT_EQ(fs::status(scratch / "save").permissions(), owner_only);
}

TEST(SafeFile, WritesEmptyContentAndTheLongestName) {
  const Scratch scratch;
  const std::string name(255, 'n');
  write_file(scratch / name, "");
  EXPECT_EQ(fs::file_size(scratch / name), 0);
}

TEST(SafeFile, RefusesPlacesThatCannotHoldAFile) {
  const Scratch scratch;
  ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
  const auto refusal = [](const fs::path& path) { return refusal_of([&] { write_file(path, "new"); }); };
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal(scratch.path()), HasSubstr("is a folder"));
  EXPECT_THAT(refusal(scratch / "absent/save"), HasSubstr("no folder"));
  EXPECT_THAT(refusal(scratch / "pipe"), HasSubstr("not an ordinary file"));
  EXPECT_THAT(refusal(scratch / std::string(300, 'n')), HasSubstr("too long"));
  EXPECT_THAT(scratch.names(), ElementsAre("pipe"));
}

TEST(CheckDistinct, KnowsAFileByAnotherName) {
  const Scratch scratch;
  scratch.write("input", "");
  fs::create_symlink("input", scratch / "link");
  EXPECT_THROW(check_distinct(scratch / "input", scratch / "link"), InputError);
  EXPECT_NO_THROW(check_distinct(scratch / "input", scratch / "output"));
}

TEST(ReadFile, ReadsAnyBytesUpToTheLimit) {
  const Scratch scratch;
  const std::string bytes = std::string(100'000, '\0') + "\r\n\xff";
  scratch.write("data", bytes);
  EXPECT_TRUE(read_file(scratch / "data", bytes.size()) == bytes);
  EXPECT_THAT(refusal_of([&] { read_file(scratch / "data", bytes.size() - 1); }),
              AllOf(HasSubstr("data"), HasSubstr("limit")));
}

TEST(ReadFile, NamesTheFileAndTheCause) {
  const Scratch scratch;
  EXPECT_THAT(refusal_of([&] { read_file(scratch / "absent", 100); }), HasSubstr("absent: No such file"));
  EXPECT_THAT(refusal_of([&] { read_file(scratch.path(), 100); }), HasSubstr("directory"));
}

}  // namespace
}  // namespace holmgang::test
