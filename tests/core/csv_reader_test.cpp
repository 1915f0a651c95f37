#include "core/csv_reader.hpp"

#include "core/cell_number.hpp"
#include "core/csv.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Table = std::vector<std::vector<std::string>>;

Table rest_of(CsvReader reader) {
  Table table;
  while (const std::optional<CsvRow> row = reader.next()) table.push_back(row->cells);
  return table;
}

Table table_in(const std::string& bytes) { return rest_of({bytes, "t.csv"}); }

TEST(CsvReader, KnowsTheUsualDelimiters) {
  for (const char* text : {"a,0,1\nb,1,0", "a;0;1\r\nb;1;0\r\n", "a\t0\t1\rb\t1\t0\r", "a  0 1\n b 1  0 \n",
                           "a, 0, 1\nb, 1, 0\n", "a ,0 ,1\nb ,1 ,0\n", "a , 0 , 1\nb , 1 , 0\n",
                           "a,\t0,\t1\t\nb,\t1,\t0\n", "a; 0; 1\nb; 1; 0\n", "sep=|\na|0|1\nb|1|0\n"}) {
    EXPECT_EQ(table_in(text), (Table{{"a", "0", "1"}, {"b", "1", "0"}})) << text;
  }
}

TEST(CsvReader, DecimalCommasDoNotSplitCells) {
  for (const char* text : {"0,5;1,5", "0,5\t1,5", "0,5 1,5", R"("0,5","1,5")"})
    EXPECT_EQ(table_in(text), (Table{{"0,5", "1,5"}})) << text;
}

TEST(CsvReader, TheTableChoosesTheDelimiterNotItsTitle) {
  EXPECT_EQ(table_in("Wins; by bot\na,1\n"), (Table{{"Wins; by bot"}, {"a", "1"}}));
  EXPECT_EQ(table_in("Wins, by bot\na;1\n"), (Table{{"Wins, by bot"}, {"a", "1"}}));
}

TEST(CsvReader, NeitherOneOddRowNorAQuotedCellChoosesTheDelimiter) {
  EXPECT_EQ(table_in("a,b\nc,d\ne;f,g\n").back(), (Table::value_type{"e;f", "g"}));
  EXPECT_EQ(table_in("a;b\nc;d\nSource: here, and there\n").front(), (Table::value_type{"a", "b"}));
  EXPECT_EQ(table_in("a,b\nc,\"say \"\"x\"\";\ny;\nz;\"\n").front(), (Table::value_type{"a", "b"}));
}

TEST(CsvReader, FreeTextDoesNotChooseTheDelimiter) {
  for (const char* text :
       {"a,b\nc,d; e\nf,g; h\n", "a,b\nc,d\te\nf,g\th\n", "a,b\nc,d 1 2\nf,g 1 2\n", "a;b\nc, d;e\nf, g;h\n"})
    EXPECT_EQ(table_in(text).front(), (Table::value_type{"a", "b"})) << text;
  for (const char* text : {"A, b\nC, d\nE, f\n0,5;0,5\n0,2;0,8\n", "A, b\n0,5 0,5\n0,2 0,8\n"})
    EXPECT_EQ(table_in(text).back(), (Table::value_type{"0,2", "0,8"})) << text;
}

TEST(CsvReader, QuotesProtectDelimitersAndLineEnds) {
  EXPECT_EQ(table_in("\"a;b\", \"say \"\"hi\"\"\" ,\"two\nlines\"\n\"Big\" tower,,5\" nail\n"),
            (Table{{"a;b", "say \"hi\"", "two\nlines"}, {"\"Big\" tower", "", "5\" nail"}}));
}

TEST(CsvReader, SkipsBlankRowsAndCountsEveryLine) {
  CsvReader reader("sep=,\n\n\"a\nb\",1\n , \nc,2\n", "t.csv");
  EXPECT_EQ(reader.next().value().line, 3);
  EXPECT_EQ(reader.place(reader.next().value().line), "t.csv:6");
  EXPECT_FALSE(reader.next());
  reader.rewind();
  EXPECT_EQ(reader.next().value().line, 3);
  EXPECT_EQ(table_in(""), Table());
}

TEST(CsvReader, AMarginTakesOnlyBlankCells) {
  CsvReader reader("Title,,\n,,a\n,b,1\n", "t.csv");
  reader.set_margin(1);
  EXPECT_EQ(rest_of(reader), (Table{{"Title", "", ""}, {"", "a"}, {"b", "1"}}));
}

TEST(CsvReader, ANoBreakSpaceIsASpace) {
  EXPECT_EQ(table_in("Go\u00a0To,\"a\u00a0b\"\n"), (Table{{"Go To", "a b"}}));
}

TEST(CsvReader, AccentsAreComposed) {
  EXPECT_EQ(table_in("Zoe\u0301,Zo\u00e9\n"), (Table{{"Zo\u00e9", "Zo\u00e9"}}));
}

TEST(CsvReader, ReadsWhatTheWriterWrites) {
  const std::vector<std::string> cells{"=1+1", "-x", "a,b", "c;d", "\"", "'tis", "'-", "", "Åse"};
  EXPECT_THAT(table_in(csv_line(Value::List(cells.begin(), cells.end()))), ElementsAre(cells));
}

TEST(CsvReader, RefusalsNameTheFileAndLine) {
  const auto refusal = [](const std::string& bytes) { return refusal_of([&] { table_in(bytes); }); };
  EXPECT_EQ(refusal("a,1\n\"b,2\nc,3\n"), "t.csv:2: a quote is never closed");
  EXPECT_EQ(refusal("\"a,1\n\"b\",2\n"), "t.csv:1: a quote is never closed");
  EXPECT_EQ(refusal("a" + std::string(16'383, ',')), "(accepted)");
  EXPECT_EQ(refusal("a" + std::string(16'384, ',')), "t.csv:1: a row may have 16384 cells at most");
  for (const char* start : {"PK\3\4", "\xd0\xcf\x11\xe0"})
    EXPECT_EQ(refusal(start), "t.csv: this is a spreadsheet or an archive; open it, and save it as CSV");
}

TEST(CellNumber, EverySpellingGivesTheSameBits) {
  for (const char* text :
       {"0.007", " 0,007 ", "+.007", "7E-3", "0.7%", "0,7 %", "0,7\u00a0%", "0,7\u202f%", "7 / 1000"})
    EXPECT_EQ(cell_number(text).value().value, 0.007) << text;
}

TEST(CellNumber, KnowsHowMuchRoundingItMayHide) {
  for (const char* text : {"0.33", "0,33", "33%", "3.3e-1"})
    EXPECT_DOUBLE_EQ(cell_number(text).value().rounding, 0.005) << text;
  for (const char* text : {"1", "1/3"}) EXPECT_EQ(cell_number(text).value().rounding, 0) << text;
}

TEST(CellNumber, TakesNothingElse) {
  for (const char* text : {"", "%", "-", "nan", "inf", "1e999", "1/0", "1/2/3", "0.5 m", "1 000", "1,000.5"})
    EXPECT_FALSE(cell_number(text)) << text;
  EXPECT_THAT(not_a_number("1,000.5"), HasSubstr("ambiguous"));
  EXPECT_EQ(not_a_number("n/a"), "'n/a' is not a number");
}

}  // namespace
}  // namespace holmgang::test
