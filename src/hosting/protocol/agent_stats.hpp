#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// One kind of invalid action or line. Reasons that differ only in their numbers are one kind.
struct Complaint {
  std::string reason;
  std::string example;
  int first_turn = 0;
  int count = 0;

  void fields(Fields& f);
};

/// How an agent in a process of its own behaved, in more detail than a result gives.
struct AgentStats {
  std::optional<double> start_seconds;  ///< None if it never got ready.
  std::vector<double> turn_seconds;
  int queries = 0;
  std::vector<Complaint> complaints;  ///< The first 20 kinds.

  void complain(const Complaint& complaint);
};

}  // namespace holmgang
