#include <pugixml.hpp>

#include "engine/replay/stored_replay.hpp"
#include "program.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using CsvRow = std::map<std::string, std::string>;

/// How many hits of each kind each seat made, under keys such as "3 shot".
using HitCounts = std::map<std::string, int>;

Strings cells_of(const std::string& line) {
  Strings cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quoted && line[i] == '"' && line[i + 1] == '"') {
      cells.back() += line[i++];
    } else if (line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  EXPECT_FALSE(quoted) << line;
  return cells;
}

bool has_control_codes(const std::string& text) {
  const auto is_control = [](unsigned char byte) { return (byte < 0x20 && byte != '\n') || byte == 0x7f; };
  return std::ranges::any_of(text, is_control) || text.find("\u009b") != std::string::npos;
}

class ReplayCommand : public Program {
 protected:
  /// Five a side, so seats 0 to 4 are one team. Nobody runs out of lives, so all 300 ticks are played.
  Value record() const {
    return json_of(short_match() + " --set team_size=5 --set lives=1000 --replay m.hreplay");
  }

  static void count_hit(HitCounts& counts, int attacker, int victim, const std::string& attack) {
    ++counts[std::to_string(attacker) + " " + (attacker / 5 == victim / 5 ? "friendly" : attack)];
  }

  static HitCounts hits_in_stats(const Value& result) {
    HitCounts counts;
    for (const Value& player : players_of(result)) {
      for (const auto& [kind, stat] : {std::pair{"shot", "shot_hits"},
                                       {"melee", "melee_hits"},
                                       {"grenade", "grenade_hits"},
                                       {"friendly", "friendly_fire"}}) {
        const auto hits = static_cast<int>(player["stats"][stat].number());
        if (hits > 0) counts[to_json(player["seat"]) + " " + kind] = hits;
      }
    }
    EXPECT_FALSE(counts.empty()) << "nobody was hit";
    return counts;
  }

  std::string exported(const std::string& name) const {
    EXPECT_EQ(output_of("replay export m.hreplay -o " + name), "Wrote " + name + "\n");
    return folder.read(name);
  }

  Value::List json_lines() const {
    Value::List records;
    for (const std::string& line : pieces_of(exported("m.jsonl"), '\n')) records.push_back(parse_json(line));
    return records;
  }

  /// Without the empty cells.
  std::vector<CsvRow> csv_rows() const {
    const Strings lines = pieces_of(exported("m.csv"), '\n');
    const Strings columns = cells_of(lines.at(0));
    std::vector<CsvRow> rows(lines.size() - 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Strings cells = cells_of(lines[row + 1]);
      EXPECT_EQ(cells.size(), columns.size()) << lines[row + 1];
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!cells[i].empty()) rows[row][columns.at(i)] = cells[i];
      }
    }
    return rows;
  }
};

TEST_F(ReplayCommand, VerifyAcceptsARecordedMatch) {
  const std::string hash = record()["hash"].text();
  EXPECT_THAT(output_of("replay verify m.hreplay"), AllOf(HasSubstr("m.hreplay verifies"), HasSubstr(hash)));
  EXPECT_EQ(to_json(json_of("replay verify m.hreplay")["verified"]), "true");
}

TEST_F(ReplayCommand, VerifyNeedsNeitherTheMapFileNorThePreset) {
  output_of("map generate island --seed 7 --set size=80 -o m.hmap");
  folder.write("slow.toml", "agent = \"basic\"\nreaction_time = 3\n");
  output_of("match paintbol slow.toml random --seed 1 --map m.hmap --set time_limit=30 --replay m.hreplay");
  std::filesystem::remove(folder / "m.hmap");
  std::filesystem::remove(folder / "slow.toml");
  EXPECT_THAT(output_of("replay verify m.hreplay"), HasSubstr("verifies"));
}

TEST_F(ReplayCommand, VerifyFailsATamperedReplayWithStatusOne) {
  record();
  StoredReplay stored;
  unseal(replay_format, folder.read("m.hreplay"), ref_to(stored));
  ++stored.hashes.at(2);
  folder.write("m.hreplay", seal(replay_format, ref_to(stored)));
  const std::string tick = "tick " + std::to_string(2 * stored.ticks_per_hash);

  const Outcome text = run("replay verify m.hreplay");
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.out, AllOf(HasSubstr("does not verify"), HasSubstr(tick)));
  const Outcome json = run("replay verify m.hreplay --json");
  EXPECT_EQ(json.status, 1);
  EXPECT_EQ(to_json(parse_json(json.out)["verified"]), "false");
  EXPECT_THAT(parse_json(json.out)["divergence"].text(), HasSubstr(tick));
}

TEST_F(ReplayCommand, JsonLinesHoldAHeaderThenRecordsInOrderOfTime) {
  const Value result = record();
  const Value::List records = json_lines();
  ASSERT_EQ(records.at(0)["type"].text(), "header");
  EXPECT_EQ(records.front()["seed"].number(), 7);
  EXPECT_EQ(records.front()["rules"]["time_limit"].number(), 30);
  EXPECT_EQ(records.back()["hash"].text(), result["hash"].text());

  std::vector<double> times;
  int frames = 0;
  HitCounts hits;
  for (const Value& entry : std::span(records).subspan(1)) {
    times.push_back(entry["time"].number());
    if (entry["type"].text() == "frame") {
      EXPECT_EQ(entry["tick"].number(), frames++);
      EXPECT_EQ(entry["players"].list().size(), 10);
    } else if (entry["type"].text() == "hit") {
      count_hit(hits, static_cast<int>(entry["attacker"].number()),
                static_cast<int>(entry["victim"].number()), entry["attack"].text());
    }
  }
  EXPECT_TRUE(std::ranges::is_sorted(times));
  EXPECT_EQ(frames, 301);
  EXPECT_EQ(hits, hits_in_stats(result));
}

TEST_F(ReplayCommand, CsvHoldsTheHitsAndARowForEachPlayerInEachFrame) {
  const Value result = record();
  int positions = 0;
  HitCounts hits;
  for (const CsvRow& row : csv_rows()) {
    positions += row.at("type") == "frame.players" && row.contains("position.x") ? 1 : 0;
    if (row.at("type") == "hit")
      count_hit(hits, std::stoi(row.at("attacker")), std::stoi(row.at("victim")), row.at("attack"));
  }
  EXPECT_EQ(positions, 301 * 10);
  EXPECT_EQ(hits, hits_in_stats(result));
}

TEST_F(ReplayCommand, XmlHoldsTheHitsAndTheFrames) {
  const Value result = record();
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(exported("m.xml").c_str()));
  const pugi::xml_node replay = document.child("replay");
  EXPECT_STREQ(replay.first_child().name(), "header");
  EXPECT_EQ(replay.child("result").attribute("hash").value(), result["hash"].text());
  EXPECT_EQ(replay.select_nodes("frame/players/item/position[@x]").size(), 301 * 10);
  HitCounts hits;
  for (const pugi::xml_node hit : replay.children("hit")) {
    count_hit(hits, hit.attribute("attacker").as_int(), hit.attribute("victim").as_int(),
              hit.attribute("attack").value());
  }
  EXPECT_EQ(hits, hits_in_stats(result));
}

/// The first team's name comes from a preset, where it may hold any character.
class HostileName : public ReplayCommand {
 protected:
  static constexpr const char* markup = R"(=1+1,"x";'/><evil a="b"/>]]>&amp;)";

  void SetUp() override {
    folder.write("p.toml", "agent = \"basic\"\nname = " + to_json(name) + "\n");
    scoreboard = output_of(short_match("p.toml basic") + " --set time_limit=2 --replay m.hreplay");
  }

  const std::string name = markup + std::string("\x1b[2J\a\r\n\u009b\u00e5");
  std::string scoreboard;
};

TEST_F(HostileName, SendsNoControlCodesToTheTerminal) {
  EXPECT_THAT(scoreboard, AllOf(HasSubstr(markup), HasSubstr("\u00e5")));
  EXPECT_FALSE(has_control_codes(scoreboard));
  const Outcome refusal = run("map info", {name});
  EXPECT_THAT(pieces_of(refusal.err, '\n'), testing::ElementsAre(HasSubstr(markup)));
  EXPECT_FALSE(has_control_codes(refusal.err));
  EXPECT_FALSE(has_control_codes(output_of("replay export m.hreplay -o", {"\x1b[2J.csv"})));
}

TEST_F(HostileName, SurvivesInJson) {
  EXPECT_EQ(texts_of(json_lines().at(0)["seats"], "name").at(0), name);
  EXPECT_EQ(players_of(json_of(short_match("p.toml basic"))).at(0)["agent"].text(), name);
}

TEST_F(HostileName, StaysTextInXml) {
  const std::string xml = exported("m.xml");
  EXPECT_FALSE(has_control_codes(xml));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  EXPECT_TRUE(document.select_nodes("//evil").empty());
  EXPECT_THAT(document.select_node("/replay/header/seats/item/@name").attribute().value(),
              testing::StartsWith(markup));
}

TEST_F(HostileName, StaysTextInCsv) {
  const std::vector<CsvRow> rows = csv_rows();
  EXPECT_EQ(texts_of(parse_json(rows.at(0).at("details"))["seats"], "name").at(0), name);
  for (const CsvRow& row : rows) {
    for (const auto& [column, cell] : row)
      EXPECT_EQ(std::string("=+@").find(cell.front()), std::string::npos) << column;
  }
}

}  // namespace
}  // namespace holmgang::test
