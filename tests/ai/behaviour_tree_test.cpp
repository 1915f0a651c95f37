#include "holmgang/ai/behaviour_tree.hpp"

#include <gtest/gtest.h>

#include <string>

namespace holmgang::ai {
namespace {

using enum Outcome;

struct Guard {
  bool alarmed = false;
  std::string log;
};

using Tree = BehaviourTree<Guard>;
/// The outcome, and the leaves that were ticked.
using Trace = std::pair<Outcome, std::string>;

Tree leaf(char name, Outcome outcome) {
  return Tree::task([=](Guard& guard) {
    guard.log += name;
    return outcome;
  });
}

/// Named a, b, c and so on.
std::vector<Tree> leaves(std::initializer_list<Outcome> outcomes) {
  std::vector<Tree> children;
  for (const Outcome outcome : outcomes)
    children.push_back(leaf(static_cast<char>('a' + children.size()), outcome));
  return children;
}

Trace trace(const Tree& tree, Guard guard = {}) {
  const Outcome outcome = tree.tick(guard);
  return {outcome, guard.log};
}

TEST(BehaviourTree, ASequenceStopsAtTheFirstChildThatDoesNotSucceed) {
  EXPECT_EQ(trace(Tree::sequence(leaves({success, success}))), Trace(success, "ab"));
  EXPECT_EQ(trace(Tree::sequence(leaves({success, failure, success}))), Trace(failure, "ab"));
  EXPECT_EQ(trace(Tree::sequence(leaves({success, running, failure}))), Trace(running, "ab"));
  EXPECT_EQ(trace(Tree::sequence({})), Trace(success, ""));
}

TEST(BehaviourTree, ASelectorStopsAtTheFirstChildThatDoesNotFail) {
  EXPECT_EQ(trace(Tree::selector(leaves({failure, failure}))), Trace(failure, "ab"));
  EXPECT_EQ(trace(Tree::selector(leaves({failure, success, success}))), Trace(success, "ab"));
  EXPECT_EQ(trace(Tree::selector(leaves({failure, running, success}))), Trace(running, "ab"));
  EXPECT_EQ(trace(Tree::selector({})), Trace(failure, ""));
}

TEST(BehaviourTree, ParallelTicksAllAndFailureOutranksRunning) {
  EXPECT_EQ(trace(Tree::parallel(leaves({success, success}))), Trace(success, "ab"));
  EXPECT_EQ(trace(Tree::parallel(leaves({running, success}))), Trace(running, "ab"));
  EXPECT_EQ(trace(Tree::parallel(leaves({failure, running, success}))), Trace(failure, "abc"));
  EXPECT_EQ(trace(Tree::parallel(leaves({running, failure}))), Trace(failure, "ab"));
}

TEST(BehaviourTree, InvertLeavesRunningAlone) {
  EXPECT_EQ(trace(Tree::invert(leaf('a', success))), Trace(failure, "a"));
  EXPECT_EQ(trace(Tree::invert(leaf('a', failure))), Trace(success, "a"));
  EXPECT_EQ(trace(Tree::invert(leaf('a', running))), Trace(running, "a"));
}

TEST(BehaviourTree, AHigherPriorityInterruptsARunningTask) {
  const Tree tree = Tree::selector({Tree::sequence({Tree::check([](Guard& guard) { return guard.alarmed; }),
                                                    Tree::action([](Guard& guard) { guard.log += '!'; })}),
                                    leaf('p', running)});
  EXPECT_EQ(trace(tree), Trace(running, "p"));
  EXPECT_EQ(trace(tree, {.alarmed = true}), Trace(success, "!"));
  EXPECT_EQ(trace(tree), Trace(running, "p"));
}

}  // namespace
}  // namespace holmgang::ai
