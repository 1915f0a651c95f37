#include "holmgang/ai/markov_chain.hpp"

#include <cmath>

#include "chains.hpp"
#include "support/scratch.hpp"

namespace holmgang::ai {
namespace {

using test::refusal_of;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(MarkovChain, GivesItsEntries) {
  const MarkovChain chain = published_chain();
  EXPECT_THAT(chain.row(published::idle), ElementsAre(0.35, 0.4, 0.25, 0, 0));
  EXPECT_EQ(chain.transitions(published::idle).size(), 3);
  EXPECT_EQ(chain.probability(published::go_to, published::lose), 0.1);
  EXPECT_EQ(chain.probability(published::go_to, published::win), 0);
  EXPECT_TRUE(chain.is_absorbing(published::win));
  EXPECT_FALSE(chain.is_absorbing(published::idle));
  EXPECT_THROW(chain.row(5), std::out_of_range);
  EXPECT_THROW(chain.probability(0, -1), std::out_of_range);
}

TEST(MarkovChain, FindsAStateInAnyLetterCaseUnlessThatIsAmbiguous) {
  EXPECT_EQ(published_chain().state("IDLE"), published::idle);
  EXPECT_THAT(refusal_of([] { published_chain().state("Idel"); }), HasSubstr("did you mean 'Idle'"));
  const MarkovChain twins({"up", "Up"}, {{1, 0}, {0, 1}});
  EXPECT_EQ(twins.state("Up"), 1);
  EXPECT_THAT(refusal_of([&] { twins.state("UP"); }), HasSubstr("unknown state"));
}

TEST(MarkovChain, RefusesWhatIsNotAChain) {
  const auto with_row = [](const Distribution& row) {
    return refusal_of([&] { return MarkovChain({"a", "b"}, {{1, 0}, row}); });
  };
  EXPECT_EQ(with_row({0.5, 0.4}), "row 'b': it sums to 0.9, not 1");
  EXPECT_EQ(with_row({1}), "row 'b': it has 1 entries, not 2");
  EXPECT_THAT(with_row({1.5, -0.5}), HasSubstr("negative"));
  EXPECT_THAT(with_row({1, std::nan("")}), HasSubstr("not a number"));
  const auto with_names = [](const std::vector<std::string>& names) {
    return refusal_of([&] { return MarkovChain(names, {{1, 0}, {0, 1}}); });
  };
  EXPECT_EQ(with_names({}), "a chain needs a state");
  EXPECT_EQ(with_names({"a", " a "}), "two states are named 'a'");
  EXPECT_EQ(with_names({"a", ""}), "state 2 has no name");
  EXPECT_EQ(with_names({"a", "b", "c"}), "there are 2 rows for 3 states");
}

TEST(MarkovChain, StepsAsOftenAsItsRowSays) {
  const MarkovChain chain = published_chain();
  Random random(1);
  Distribution shares(chain.size());
  for (int i = 0; i < 50'000; ++i) shares[chain.next(published::go_to, random)] += 1 / 50'000.0;
  EXPECT_THAT(shares, all_near(chain.row(published::go_to), 0.008));
  EXPECT_EQ(shares[published::win], 0);
}

TEST(MarkovChain, EveryStepTakesOneDraw) {
  const MarkovChain chain = published_chain();
  Random walking(1), drawing(1);
  for (int state = 0; state < chain.size(); ++state) {
    chain.next(state, walking);
    drawing.bits();
  }
  EXPECT_EQ(walking.bits(), drawing.bits());
}

}  // namespace
}  // namespace holmgang::ai
