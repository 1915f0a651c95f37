#include "chains.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

using Cells = std::vector<std::string>;

/// Expects no warning. Two chains are the same to the last bit if these texts are.
std::string tidied(const std::string& bytes) {
  std::vector<std::string> warnings;
  std::string text;
  const std::string refusal =
      test::refusal_of([&] { text = MarkovChain::from_csv(bytes, "c.csv", &warnings).to_csv(); });
  EXPECT_THAT(warnings, ElementsAre());
  return text.empty() ? refusal : text;
}

/// One way to save the published chain. Each bit of `choices` makes one change to the clean form.
struct SheetForm {
  static constexpr unsigned count = 1U << 8U;
  char delimiter = ',';
  unsigned choices = 0;

  bool has(unsigned bit) const { return (choices >> bit & 1U) != 0; }
  bool decimal_commas() const { return has(0); }
  bool percentages() const { return has(1); }
  bool blank_zeros() const { return has(2); }
  bool title() const { return has(3); }
  bool header() const { return has(4); }
  bool row_names() const { return has(5); }
  bool spaces() const { return has(6); }
  bool crlf() const { return has(7); }

  std::string cell(double entry) const {
    if (entry == 0 && blank_zeros()) return "";
    std::string text = percentages() ? std::to_string(entry * 100) + "%" : testing::PrintToString(entry);
    if (!decimal_commas()) return text;
    std::ranges::replace(text, '.', ',');
    return delimiter == ',' ? '"' + text + '"' : text;
  }
  std::string line(const std::string& name, const Cells& cells) const {
    const std::string between = std::string(1, delimiter) + (spaces() ? " " : "");
    std::string text = row_names() ? name + between : "";
    for (const std::string& entry : cells) text += entry + (&entry == &cells.back() ? "" : between);
    return text + (crlf() ? "\r\n" : "\n");
  }
  std::string text(const MarkovChain& chain) const {
    std::string all = title() ? "Table 3, the bot's chain" + line("", Cells(5)) + line("", Cells(5)) : "";
    if (header()) all += line("", chain.states());
    for (int from = 0; from < chain.size(); ++from) {
      Cells cells;
      for (const double entry : chain.row(from)) cells.push_back(cell(entry));
      all += line(chain.name(from), cells);
    }
    return all;
  }
};

TEST(ChainFile, TheExampleIsThePublishedChain) {
  EXPECT_EQ(MarkovChain::load(HOLMGANG_SOURCE_DIR "/examples/published_chain.csv").to_csv(),
            published_chain().to_csv());
}

TEST(ChainFile, EverySpreadsheetFormReadsAsTheCleanOne) {
  const MarkovChain named = published_chain();
  const MarkovChain bare =
      numbered_chain({named.row(0), named.row(1), named.row(2), named.row(3), named.row(4)});
  for (const char delimiter : {',', ';', '\t'}) {
    for (unsigned choices = 0; choices < SheetForm::count; ++choices) {
      const SheetForm form{delimiter, choices};
      const std::string text = form.text(named);
      ASSERT_EQ(tidied(text), (form.header() || form.row_names() ? named : bare).to_csv()) << text;
    }
  }
}

TEST(ChainFile, EveryEncodingReadsTheSame) {
  const std::string text = SheetForm{';', SheetForm::count - 1}.text(published_chain());
  std::string little = "\xff\xfe", big = "\xfe\xff";
  for (const char c : text) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& bytes : {"\xef\xbb\xbf" + text, little, big})
    EXPECT_EQ(tidied(bytes), published_chain().to_csv());
}

TEST(ChainFile, FindsTheMatrixInOtherLayouts) {
  for (const char* text : {"from\\to,a,b,c\nC,0,0,1\nA,1/4,3/4,0\nB,0,0.5,0.5\n",  // Rows in any order.
                           ",a,b,c\n0,0.25,0.75,0\n1,0,0.5,0.5\n2,0,0,1\n",        // An index, from pandas.
                           "a b c\na 0.25 0.75 0\nb 0 0.5 0.5\nc 0 0 1\n",         // No corner, from R.
                           "Title,,,,\n,,a,b,c\n,a,0.25,0.75,\n,b,,0.5,0.5\n,c,,,1\n",  // From column B on.
                           ";;a;0,25;0,75;0;;\n;;b;0;0,5;0,5;;\n;;c;0;0;1;;\n",  // Margins on both sides.
                           "Version,2\nAuthor,Åse\na,0.25,0.75,0\nb,0,0.5,0.5\nc,0,0,1\n",  // Remarks.
                           "Saved,2024-05-01\n\na,b,c\n0.25,0.75,0\n\n0,0.5,0.5\n0,0,1\n\n"}) {
    EXPECT_EQ(tidied(text), "state,a,b,c\na,0.25,0.75,0\nb,0,0.5,0.5\nc,0,0,1\n") << text;
  }
}

TEST(ChainFile, TellsNumbersFromNames) {
  const std::string flip = numbered_chain({{0, 1}, {1, 0}}).to_csv();
  for (const char* text :
       {"0,1\n1,0", ",1\n1,", "1,2\n0,1\n1,0", ",1,2\n2,1,0\n1,0,1", "Saved,1.5.2024\n0,1\n1,0"})
    EXPECT_EQ(tidied(text), flip) << text;
  EXPECT_EQ(tidied(",1\n,1"), numbered_chain({{0, 1}, {0, 1}}).to_csv());
  EXPECT_THAT(tidied("Broke,1,2,3,Rich\n1,,,,\n1,,,,\n1,,,,\n1,,,,\n1,,,,"),
              StartsWith("state,Broke,1,2,3,Rich\n"));
  EXPECT_THAT(tidied("Report 1\na 0 1\nb 1 0"), StartsWith("state,a,b\n"));
  EXPECT_THAT(tidied(",go on,go off,,\n0,1,,,\n1,1,,,"), StartsWith("state,go on,go off\n"));
  EXPECT_EQ(tidied("1"), numbered_chain({{1}}).to_csv());
}

TEST(ChainFile, WhatIsWrittenReadsBackWhateverTheNames) {
  for (const Cells& names : std::vector<Cells>{{"=1+1", "a,b", "say \"c;d\""},
                                               {"0", "1", "2"},
                                               {"3", "1", "2"},
                                               {"0.5", "25%", "-1"},
                                               {"state", "State", "Ждать"},
                                               {"2024-01-01", "2024-01-02", "go 1 2"}}) {
    const MarkovChain chain(names, {{1.0 / 3, 1.0 / 7, 11.0 / 21}, {1e-300, 0, 1}, {0, 0, 1}});
    EXPECT_EQ(tidied(chain.to_csv()), chain.to_csv());
  }
  EXPECT_THAT(MarkovChain({"=cmd\x1b"}, {{1}}).to_csv(), StartsWith("state,'=cmd?\n'=cmd?,"));
}

TEST(ChainFile, RoundingIsRescaledWithAWarning) {
  for (const std::string row : {"0.333,0.333,0.333", "0.33,0.33,0.33", "33.3%,33.3%,33.3%", "33%,33%,33%"}) {
    std::vector<std::string> warnings;
    const MarkovChain chain = MarkovChain::from_csv("a,b,c\n1,0,0\n" + row + "\n0,0,1", "c.csv", &warnings);
    EXPECT_THAT(chain.row(1), all_near(Distribution(3, 1.0 / 3)));
    EXPECT_THAT(warnings,
                ElementsAre(AllOf(StartsWith("c.csv:3: row 'b' sums to 0.99"), EndsWith("rescaled"))));
  }
}

TEST(ChainFile, ABadRowIsRefusedByName) {
  const auto with_row = [](const std::string& row) {
    return tidied(",a,b,c\na,1,0,0\nb," + row + "\nc,0,0,1\n");
  };
  EXPECT_EQ(with_row("0.3,0.3,0.3"), "c.csv:3: row 'b' sums to 0.9, not 1");
  EXPECT_EQ(with_row("0.333,0.333,0.33"), "c.csv:3: row 'b' sums to 0.996, not 1");
  EXPECT_EQ(with_row("0.5,0.5,0.1"), "c.csv:3: row 'b' sums to 1.1, not 1");
  EXPECT_EQ(with_row(",,"), "c.csv:3: row 'b' sums to 0, not 1");
  EXPECT_EQ(with_row("0.6,-0.1,0.5"), "c.csv:3: row 'b', column 'b': '-0.1' is negative");
  EXPECT_EQ(with_row("0.5,0.5,n/a"), "c.csv:3: row 'b', column 'c': 'n/a' is not a number");
  EXPECT_EQ(with_row("0.5,0.5"),
            "c.csv:3: the matrix is ragged: row 'b' has 2 entries, but the header names 3");
  EXPECT_THAT(with_row("0.5,0.5,0,0"), HasSubstr("row 'b' has 4 entries"));
}

TEST(ChainFile, WithoutNamesABadRowIsRefusedByNumber) {
  for (const char* bad :
       {"0.5,0.4,0", "1.5,-0.5,0", "0.5,0.5", "1", "0.5,0.5,0,0", "x,0.5,0.5", "0.5,0.5,x"}) {
    for (const int place : {1, 2, 3}) {
      std::string text;
      for (const int row : {1, 2, 3}) text += std::string(row == place ? bad : "0,0.5,0.5") + "\n";
      const std::string number = std::to_string(place);
      EXPECT_THAT(tidied(text),
                  AllOf(StartsWith("c.csv:" + number + ": "), HasSubstr("row '" + number + "'")))
          << text;
    }
  }
}

TEST(ChainFile, CommonSlipsGetAHint) {
  EXPECT_THAT(tidied("50,50\n0,100"), HasSubstr("write them with %"));
  EXPECT_THAT(tidied("0.5,0\n0.5,1"), HasSubstr("transpose"));
  EXPECT_THAT(tidied("a,b\n0,5,0,5\n0,1"), HasSubstr("semicolons"));
  EXPECT_THAT(tidied(",a,b,Sum\na,0,1,1\nb,0,1,1"),
              HasSubstr("no row for 'Sum'; add it, or remove that column"));
}

TEST(ChainFile, NamesMustAgreeAndTheMatrixBeSquare) {
  EXPECT_THAT(tidied(",Idle,Win\nIdel,0,1\nWin,0,1"),
              AllOf(StartsWith("c.csv:2: "), HasSubstr("mean 'Idle'")));
  EXPECT_THAT(tidied(",IDLE,WIN,LOSE\nidle,0,1\nwin,0,1"), HasSubstr("the header names 3"));
  EXPECT_EQ(tidied(",a,b\na,0,1\na,0,1"), "c.csv:3: a second row for 'a'");
  EXPECT_EQ(tidied("a,a\n0,1\n0,1"), "c.csv:1: two states are named 'a'");
  EXPECT_THAT(tidied("0,0.5,0.5\n0,0,1"), HasSubstr("not square: it has 2 rows of 3 entries"));
  EXPECT_THAT(tidied(",0.5,0.5\n,,1"), HasSubstr("not square"));
  for (const char* text : {"", "a,b\n"})
    EXPECT_THAT(tidied(text), StartsWith("c.csv: there are no rows of probabilities"));
}

// A whole file at the limit has four million cells, which is too slow for the sanitizers.
TEST(ChainFile, AChainMayHave2000States) {
  const auto repeated = [](const char* piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
  };
  for (const char* piece : {"0,", "1\n"}) {
    EXPECT_THAT(tidied(repeated(piece, 1999) + "1"), testing::Not(HasSubstr("at most")));
    for (const int states : {2001, 10'000})
      EXPECT_THAT(tidied(repeated(piece, states - 1) + "1"),
                  EndsWith("a chain may have 2000 states at most"));
  }
  std::vector rows(2000, Distribution(2000));
  for (Distribution& row : rows) row.back() = 1;
  EXPECT_EQ(numbered_chain(rows).size(), 2000);
  rows.emplace_back();
  EXPECT_EQ(test::refusal_of([&] { numbered_chain(rows); }), "a chain may have 2000 states at most");
}

}  // namespace
}  // namespace holmgang::ai
