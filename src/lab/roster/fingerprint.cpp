#include "lab/roster/fingerprint.hpp"

#include <fstream>
#include <map>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

std::string hash_of_content(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<std::uint64_t> pieces;
  for (std::string piece(std::size_t{1} << 16U, '\0'); stream;) {
    piece.resize(stream.read(piece.data(), std::ssize(piece)).gcount());
    pieces.push_back(hash_of(ref_to(piece)));
  }
  return hash_text(hash_of(ref_to(pieces)));
}

}  // namespace

Fingerprint fingerprint_of(const AgentFiles& agent, const fs::path& root) {
  std::map<std::string, std::string> hashes;
  for (const auto& [place, key] : agent.files.counted()) {
    const auto held = agent.files.entries().find(place);
    // Two files of one name may come from different folders.
    std::string& hash = hashes[key];
    if (held == agent.files.entries().end()) {
      hash += hash_of_content(place);
    } else {
      hash += held->second.link.empty() ? hash_of_content(below_root(root, place))
                                        : without_controls(held->second.link.string());
    }
  }
  std::vector<std::string> texts = agent.texts;
  Value::Object listed;
  for (const auto& [name, hash] : hashes) {
    texts.insert(texts.end(), {name, hash});
    listed.push_back({without_controls(name), hash});
  }
  return {hash_text(hash_of(ref_to(texts))), std::move(listed)};
}

Fingerprint team_fingerprint(const AgentSpec& team, const std::vector<Fingerprint>& members) {
  if (team.members.empty()) return members.at(0);
  std::vector<std::string> texts{"mixed team"};
  Value::Object listed;
  for (std::size_t i = 0; i < members.size(); ++i) {
    texts.insert(texts.end(), {std::to_string(team.members.at(i).count), members[i].hash});
    for (const auto& [name, hash] : members[i].files.object())
      listed.push_back({name + " of member " + std::to_string(i + 1), hash});
  }
  return {hash_text(hash_of(ref_to(texts))), std::move(listed)};
}

std::vector<std::string> differing_files(const Value& before, const Value& after) {
  std::map<std::string, Value> old;
  for (const auto& [name, hash] : before.object()) old[name] = hash;
  std::vector<std::string> names;
  for (const auto& [name, hash] : after.object()) {
    if (const auto same = old.extract(name); !same || same.mapped() != hash) names.push_back(name);
  }
  for (const auto& [name, hash] : old) names.push_back(name);
  return names;
}

}  // namespace holmgang::lab
