#include "hosting/protocol/agent_stats.hpp"

#include <algorithm>

namespace holmgang {
namespace {

std::string kind_of(const Complaint& complaint) {
  std::string kind = complaint.reason;
  std::erase_if(kind, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
  return kind;
}

}  // namespace

void Complaint::fields(Fields& f) {
  f("reason", reason);
  f("example", example);
  f("first_turn", first_turn);
  f("count", count);
}

void AgentStats::complain(const Complaint& complaint) {
  constexpr std::size_t most_kinds = 20;
  if (const auto known = std::ranges::find(complaints, kind_of(complaint), kind_of);
      known != complaints.end()) {
    known->count += complaint.count;
  } else if (complaints.size() < most_kinds) {
    complaints.push_back(complaint);
  }
}

}  // namespace holmgang
