#include "lab/store/sqlite.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "hosting/process/descriptor.hpp"
#include "lab/store/results_reader.hpp"
#include "lab/store/schema.hpp"
#include "support/scratch.hpp"

namespace holmgang::lab {
namespace {

/// As another process would find it.
bool is_locked(const Descriptor& file) {
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  return fcntl(file.number(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

TEST(Database, KeepsItsLocksWhileItsFolderIsSearchedForResults) {
  const test::Scratch folder;
  folder.write("r.db", "");
  const Connection database(folder / "r.db", Connection::Access::write);
  create_tables(database, {});
  database.execute("PRAGMA journal_mode = WAL; BEGIN; SELECT * FROM matches");
  for (const std::string name : {"r.db", "r.db-shm"}) {
    const Descriptor file(open((folder / name).c_str(), O_RDWR | O_CLOEXEC));
    EXPECT_EQ(is_results_file(folder / name), name == "r.db");
    EXPECT_EQ(is_database_file(folder / name), name == "r.db");
    EXPECT_TRUE(is_locked(file)) << name;
  }
}

TEST(Database, WithAnEndlessViewForATableIsRefused) {
  const test::Scratch folder;
  folder.write("r.db", "");
  const Connection database(folder / "r.db", Connection::Access::write);
  create_tables(database, {});
  database.execute(
      "DROP TABLE tournament; CREATE VIEW tournament AS "
      "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up WHERE n < 0");
  EXPECT_THAT(test::refusal_of([&] { Statement(database, "SELECT * FROM tournament").run(); }),
              testing::HasSubstr("damaged"));
}

}  // namespace
}  // namespace holmgang::lab
