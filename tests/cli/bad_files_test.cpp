#include "engine/replay/stored_replay.hpp"
#include "holmgang/world/map.hpp"
#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::HasSubstr;

/// The folder holds a good map, a good replay, and old outputs that must survive every failure.
class BadFiles : public Program {
 protected:
  void SetUp() override {
    output_of("map generate island --seed 7 --set size=80 -o good.hmap");
    output_of("match paintbol basic basic --seed 7 --map good.hmap --set time_limit=5 --replay good.hreplay");
    output_of("map export good.hmap -o old.png");
    for (const std::string extension : {".hmap", ".hreplay"})
      folder.write("old" + extension, folder.read("good" + extension));
    for (const std::string name : {"old.jsonl", "old.csv", "old.xml"})
      output_of("replay export good.hreplay -o " + name);
  }

  void expect_map_refused(const std::string& cause) const {
    for (const char* command :
         {"map info bad.hmap", "map export bad.hmap -o old.png", "map export bad.hmap -o new.png",
          "match paintbol basic basic --map bad.hmap --replay old.hreplay"}) {
      expect_refused(command, {"bad.hmap: ", cause});
    }
  }

  void expect_replay_refused(const std::string& cause) const {
    expect_refused("replay verify bad.hreplay", {"bad.hreplay: ", cause});
    for (const std::string output : {"old.jsonl", "old.csv", "old.xml", "new.jsonl"})
      expect_refused("replay export bad.hreplay -o " + output, {"bad.hreplay: ", cause});
  }

  /// Damages both good files in the same way.
  void expect_both_refused(const std::function<void(std::string&)>& damage, const std::string& cause) const {
    for (const std::string extension : {".hmap", ".hreplay"}) {
      std::string bytes = folder.read("good" + extension);
      damage(bytes);
      folder.write("bad" + extension, bytes);
    }
    expect_map_refused(cause);
    expect_replay_refused(cause);
  }

  /// Every command that writes, with `stem` and a fitting extension as its output.
  static Strings writers_to(const std::string& stem) {
    return {"map generate island --seed 7 --set size=80 -o " + stem + ".hmap",
            "map export good.hmap -o " + stem + ".png",
            short_match() + " --replay " + stem + ".hreplay",
            "replay export good.hreplay -o " + stem + ".jsonl",
            "replay export good.hreplay -o " + stem + ".csv",
            "replay export good.hreplay -o " + stem + ".xml"};
  }
};

TEST_F(BadFiles, AFileOfAnotherKindIsNeverReplaced) {
  expect_refused(short_match() + " --replay old.csv", {"old.csv", "not a .hreplay file"});
  expect_refused("map generate island -o good.hreplay", {"good.hreplay", "not a .hmap file"});
  expect_refused("map generate island -o new.png", {"map export"});
}

TEST_F(BadFiles, AMapWithTooLittleGroundIsNamed) {
  output_of("map generate island --seed 3 --set size=50 --set peak=200 -o cliff.hmap");
  expect_refused("match paintbol basic basic --map cliff.hmap", {"cliff.hmap: ", "walkable ground"});
}

TEST_F(BadFiles, Missing) {
  expect_map_refused("No such file");
  expect_replay_refused("No such file");
}

TEST_F(BadFiles, AFolder) {
  std::filesystem::create_directory(folder / "bad.hmap");
  std::filesystem::create_directory(folder / "bad.hreplay");
  expect_map_refused("directory");
  expect_replay_refused("directory");
}

TEST_F(BadFiles, Empty) {
  expect_both_refused([](std::string& bytes) { bytes.clear(); }, "empty");
}

TEST_F(BadFiles, Truncated) {
  expect_both_refused([](std::string& bytes) { bytes.resize(10); }, "truncated");
  expect_both_refused([](std::string& bytes) { bytes.resize(bytes.size() / 2); }, "truncated");
  expect_both_refused([](std::string& bytes) { bytes.pop_back(); }, "truncated");
}

TEST_F(BadFiles, Corrupt) {
  expect_both_refused([](std::string& bytes) { bytes[bytes.size() / 2] ^= 1; }, "corrupt");
  expect_both_refused([](std::string& bytes) { bytes += "more"; }, "corrupt");
}

TEST_F(BadFiles, Newer) {
  // The version follows "HOLMGANG", the length of the format's name, and that name.
  expect_both_refused([](std::string& bytes) { bytes[9 + bytes[8]] = 99; }, "format version 99");
}

TEST_F(BadFiles, OfAnotherKind) {
  expect_both_refused([](std::string& bytes) { bytes = "lives = 3\n"; }, "not a Holmgang");
  folder.write("bad.hmap", folder.read("good.hreplay"));
  folder.write("bad.hreplay", folder.read("good.hmap"));
  expect_map_refused("'replay', not a map");
  expect_replay_refused("'map', not a replay");
}

TEST_F(BadFiles, AReplayThatBreaksOffDuringItsExport) {
  StoredReplay stored;
  unseal(replay_format, folder.read("good.hreplay"), ref_to(stored));
  stored.frames.data.pop_back();
  folder.write("bad.hreplay", seal(replay_format, ref_to(stored)));
  expect_replay_refused("corrupt");
}

TEST_F(BadFiles, AMapThatDoesNotSuitTheMatch) {
  save_map(Map(Terrain::flat(6, 6), {}), folder / "tiny.hmap");
  expect_refused("match paintbol basic basic --map tiny.hmap --replay old.hreplay", {"walkable ground"});
  expect_refused(short_match() + " --map good.hmap", {"'map.size'", "good.hmap"});
}

TEST_F(BadFiles, AnOutputInNoFolder) {
  for (const std::string& command : writers_to("nowhere/out")) expect_refused(command, {"no folder nowhere"});
  for (const std::string& command : writers_to("old.png/out")) expect_refused(command, {"old.png/out"});
}

TEST_F(BadFiles, AnOutputThatIsAFolder) {
  for (const std::string& command : writers_to("out")) {
    const std::string name = pieces_of(command, ' ').back();
    std::filesystem::create_directory(folder / name);
    expect_refused(command, {name, "is a folder"});
  }
}

TEST_F(BadFiles, AnOutputOfUnknownFormat) {
  expect_refused("map export good.hmap -o out.bmp", {"'out.bmp'", ".png"});
  expect_refused("replay export good.hreplay -o out.txt", {"'out.txt'", ".jsonl", ".csv", ".xml"});
}

TEST_F(BadFiles, AnOutputThatIsTheInput) {
  std::filesystem::create_symlink("good.hreplay", folder / "link.csv");
  expect_refused("replay export good.hreplay -o link.csv", {"link.csv", "being read"});
  expect_refused("match paintbol basic basic --map good.hmap --replay ./good.hmap",
                 {"good.hmap", "being read"});
}

TEST_F(BadFiles, AFullDiskLeavesTheOldOutputWhole) {
  const auto before = files();
  most_file_bytes = 1000;
  for (const std::string& command : writers_to("old")) {
    SCOPED_TRACE(command);
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(pieces_of(outcome.err, '\n'),
                testing::ElementsAre(HasSubstr(pieces_of(command, ' ').back())));
    EXPECT_TRUE(files() == before);
  }
}

TEST_F(BadFiles, AFullStdoutFailsTheRun) {
  most_file_bytes = 200;
  for (const char* command : {"list", "describe paintbol --json"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write")) << command;
  }
}

}  // namespace
}  // namespace holmgang::test
