// The targets for Moving AI's grids, CSV and PGN.

#include "holmgang/ai/markov_chain.hpp"
#include "holmgang/core/error.hpp"
#include "lab/stats/result_files.hpp"
#include "mutators.hpp"
#include "world/paths/moving_ai.hpp"

namespace holmgang::fuzz {
namespace {

std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

// A grid's input is a .map file, a bar, and a .scen file.

std::vector<std::string> grid_seeds() {
  const std::string grid = "type octile\nheight 3\nwidth 4\nmap\n.@..\n.T.G\n...W\n";
  const std::string scenarios = "version 1\n0\ta b.map\t4\t3\t0\t0\t3\t0\t6.41421\n1 a.map 4 3 0 2 1 0 0,5\n";
  return {grid + "|" + scenarios, in_utf16(grid) + "|" + in_utf16(scenarios),
          "WIDTH 1\r\nHeight 1\r\nmap\r\n.\r\n|0 a 1 1 0 0 0 0 0"};
}

void read_grid(std::string_view input) {
  const std::size_t bar = input.find('|');
  const PathGrid grid = load_moving_ai_map(as_file("a.map", input.substr(0, bar))).grid();
  PathFinder finder;
  for (const Scenario& scenario : load_scenarios(as_file("a.scen", input.substr(bar + 1)), grid)) {
    GridSearch search{scenario.start, scenario.goal, Heuristic::diagonal, StepCosts::exact};
    const bool found = finder.advance(grid, search) == SearchStatus::found;
    require(found == grid.connected(scenario.start, scenario.goal), "connected cells have a path");
  }
}

std::vector<std::string> csv_seeds() {
  return {"state,a,b\na,0.5,0.5\nb,1/4,75%\n",
          "My chain\n2024-05-01\n;;\n;x;\"y;z\"\nx;0,33;0,66\n\"y;z\";1;\n",
          "0.9 0.1\n0.2 0.8\n",
          "sep=|\n|0|1|2\n0|1|0|0\n1|0|1|0\n2|0|0|1\n",
          in_utf16("\t\ta\tb\r\n\ta\t1\t0\r\n\tb\t0\t1E0\r\n"),
          "a,b,result,pair\nx,y,1,p\ny,x,0.5,p\n'=z,x,loss,\nx,x,0,\n",
          "Results\nResult;B;A\n1-0;\"x \"\"1\"\"\";y\n0,5;y;z\n",
          "HomeTeam,AwayTeam,FTHG,FTAG,FTR,status\nx,y,2,1,H,,9\ny,z,NA,NA,\nz,x,0,0,D,live\n",
          "Team 1,FT,Team 2,Winner\nx,1–2 (0-0),y,y\ny,½-½,x,tie\nx,*,z,\n",
          "model_a,model_b,winner_model_a,winner_model_b,winner_tie\nx,y,1,0,0\ny,x,0,0,1\n",
          "winner_id,winner_name,loser_id,loser_name,draw\n1,x,2,y,no\n2,y,1,x,true\n"};
}

void read_csv(std::string_view input) {
  std::optional<ai::MarkovChain> chain;
  try {
    std::vector<std::string> warnings;
    chain = ai::MarkovChain::from_csv(input, "a.csv", &warnings);
  } catch (const InputError&) {
    lab::tally_csv(CsvReader(input, "a.csv"));
    return;
  }
  const std::string written = chain->to_csv();
  try {
    require(ai::MarkovChain::from_csv(written).to_csv() == written, "a chain reads back as it was written");
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a written chain is refused: ") + error.what());
  }
}

std::vector<std::string> pgn_seeds() {
  return {R"([Event "a \"b\""]
[Round "1"]
[White "x"]
[Black "y"]
[Result "1-0"]

1. e4 {book} e5 {+0.2/9
[%clk 0:01]} (1... c5 (1... e6) 0-1) ; 0-1
1-0
[Event "a \"b\""][Round "1"][White "y"][Black "x"][Result "1/2-1/2"] 1. e4 {book} 1/2-1/2
)",
          "% note\n[White \"x\"]\n[Black \"?\"]\n[FEN \"8/8 w\"]\n0-1\n[White \"x\"]\n[Black \"z\"]\n*\n"};
}

void read_pgn(std::string_view input) { lab::rate(lab::tally_pgn(input, "a.pgn").tally); }

}  // namespace

const Target grid_target{"grid", grid_seeds, mutate_text, read_grid};
const Target csv_target{"csv", csv_seeds, mutate_text, read_csv};
const Target pgn_target{"pgn", pgn_seeds, mutate_text, read_pgn};

}  // namespace holmgang::fuzz
