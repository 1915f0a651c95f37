#include <numbers>

#include "program.hpp"

namespace holmgang::test {
namespace {

class PathCommand : public Program {
 protected:
  PathCommand() { write(grid, scenarios); }

  void write(const std::string& grid_text, const std::string& scenario_text) const {
    folder.write("g.map", grid_text);
    folder.write("g.scen", scenario_text);
  }
  void expect_usual_lengths(const std::string& flags = "") const {
    const Value::List lengths{3 + std::numbers::sqrt2, Value(), Value(), 0};
    EXPECT_EQ(to_json(json_of(command + flags)), to_json(Value::Object{{"lengths", lengths}}));
  }
  void expect_grid_refused(const std::string& text, const Strings& fragments) const {
    write(text, scenarios);
    expect_refused(command, fragments);
  }
  void expect_scenario_refused(const std::string& line, const std::string& cause) const {
    write(grid, "version 1\n\n" + line + "\n");
    expect_refused(command, {"g.scen:3: ", cause});
  }

  const std::string command = "path g.map --scen g.scen";
  const std::string header = "type octile\nheight 3\nwidth 5\nmap\n";
  const std::string grid = header + ".GS@.\n.T..W\nWO..@\n";
  const std::string scenarios =
      "version 1\n0\tg.map\t5\t3\t0\t0\t3\t2\t4.41421\n0\tg.map\t5\t3\t0\t0\t4\t0\t0\n"
      "0\tg.map\t5\t3\t1\t1\t0\t0\t0\n0\tg.map\t5\t3\t3\t2\t3\t2\t0\n";
};

TEST_F(PathCommand, GivesExactLengthsInOrderAndNullWhereThereIsNoPath) {
  expect_usual_lengths();
  for (const char* name : {"diagonal", "octile", "uniform-diagonal", "Chebyshev", "euclidean", "manhattan"})
    expect_usual_lengths(std::string(" --heuristic ") + name);
  expect_refused(command + " --heuristic manhatan", {"--heuristic", "did you mean 'manhattan'"});
  expect_refused("path g.map", {"--scen"});
}

TEST_F(PathCommand, WaterIsCrossedButNoStepLeadsBetweenItAndLand) {
  write(header + "..W..\nWWWWW\n.....\n",
        "0 g.map 5 3 0 1 4 1 4\n0 g.map 5 3 0 1 2 0 3\n0 g.map 5 3 0 0 4 0 0\n0 g.map 5 3 0 1 0 2 0\n0 g.map "
        "5 3 0 2 0 1 0\n");
  EXPECT_EQ(to_json(json_of(command)["lengths"]), "[4,3,null,null,null]");
}

TEST_F(PathCommand, TheTableComparesWithTheFileAndOwnsUpToAnInadmissibleHeuristic) {
  using testing::HasSubstr;
  write(grid, scenarios + "0 g.map 5 3 0 0 2 0 1\n0 g.map 5 3 0 0 2 0 3\n");
  EXPECT_THAT(output_of(command),
              HasSubstr("6 scenarios: 2 as long as in the file, 1 longer, 1 shorter, 2 without a path."));
  EXPECT_THAT(output_of(command), testing::Not(HasSubstr("not admissible")));
  EXPECT_THAT(output_of(command + " --heuristic manhattan"), HasSubstr("not admissible"));
}

TEST_F(PathCommand, ReadsFilesAsPeopleSaveThem) {
  write("\xef\xbb\xbfTYPE Octile\r\n\r\nWidth\t5 \r\nHeight  3\r\nMAP\r\n.gs#.  \r\n\r\n.....\r\n....@", "");
  folder.write("g.scen", "Version 1.0\r\n\r\n0 my maps/g.map  5 3 0 0 2 1 2,41421 \r\n");
  EXPECT_THAT(output_of(command), testing::HasSubstr("1 as long as in the file"));

  const auto utf16 = [](const std::string& text) {
    std::string bytes = "\xff\xfe";
    for (const char c : text) bytes += {c, '\0'};
    return bytes;
  };
  write(utf16(grid), utf16(scenarios));
  expect_usual_lengths();
  write(grid, scenarios.substr(scenarios.find('\n')));
  expect_usual_lengths();
}

TEST_F(PathCommand, RefusesABadGridWithItsLine) {
  expect_grid_refused("", {"g.map: ", "not a Moving AI grid"});
  expect_grid_refused(scenarios, {"g.map:1: ", "'type octile'"});
  expect_grid_refused("type hex\n", {"g.map:1: ", "'hex'"});
  expect_grid_refused("height 2000000000\n", {"g.map:1: ", "from 1 to 8192"});
  expect_grid_refused("height 3\nheight 4\n", {"g.map:2: ", "twice"});
  expect_grid_refused("height 3\nmap\n", {"g.map:2: ", "width"});
  expect_grid_refused("height 8192\nwidth 8192\nmap\n", {"cut short"});
  expect_grid_refused(header + ".....\n....\n", {"g.map:6: ", "length is 4", "width is 5"});
  expect_grid_refused(header + "......\n", {"g.map:5: ", "length is 6"});
  expect_grid_refused(header + "..x..\n", {"g.map:5: ", "column 3 has 'x'"});
  expect_grid_refused(grid + ".....\n", {"g.map:8: ", "more rows"});
}

TEST_F(PathCommand, RefusesABadScenarioWithItsLine) {
  expect_scenario_refused("0 g.map 5 3 5 0 0 0 1", "the start (5, 0) is outside the grid");
  expect_scenario_refused("0 g.map 5 3 0 0 0 3 1", "the goal (0, 3) is outside the grid");
  expect_scenario_refused("0 g.map 5 3 0 -1 0 0 1", "outside the grid");
  expect_scenario_refused("0 g.map 5 3 0 0 99999999999 0 1", "outside the grid");
  expect_scenario_refused("0 g.map 5 3 0.5 0 0 0 1", "the start's x must be a whole number");
  expect_scenario_refused("0 h.map 9 9 0 0 1 0 1", "'h.map', of 9 by 9 cells, but the grid has 5 by 3");
  expect_scenario_refused("0 g.map 5 3 0 0 1 0", "nine fields");
  expect_scenario_refused("0 g.map 5 3 0 0 1 0 far", "'far'");
  expect_scenario_refused("version 2", "version must be 1");
  write(grid, "\n");
  expect_refused(command, {"g.scen: ", "empty"});
}

}  // namespace
}  // namespace holmgang::test
