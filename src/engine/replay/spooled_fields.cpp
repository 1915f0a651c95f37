#include "engine/replay/spooled_fields.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/binary.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang {
namespace {

/// Copies packed content, but leaves each spooled field to `divert`, which reads it and writes what it likes.
class PackedCopier {
 public:
  using Divert = std::function<void(const std::string& path)>;

  PackedCopier(ByteReader& in, std::string& out, const SpooledFields& spooled, Divert divert)
      : in_(in), out_(out), spooled_(spooled), divert_(std::move(divert)) {}

  void copy_all() {
    const std::uint64_t length = copy_count();
    copy_bytes(length);
    copy(parse_schema(std::string_view(out_).substr(out_.size() - length)), "");
    if (!in_.at_end()) throw InputError("there is data after the end");
  }

 private:
  /// Only fields of records that are in no list have a path.
  void copy(const Schema& schema, const std::optional<std::string>& path) {
    switch (schema.kind) {
      case Kind::boolean:
      case Kind::integer:
      case Kind::enumeration:
        copy_count();
        break;
      case Kind::real:
        copy_bytes(schema.is_double ? sizeof(double) : sizeof(float));
        break;
      case Kind::text:
      case Kind::any:
        if (path && spooled_.contains(*path)) return divert_(*path);
        copy_bytes(copy_count());
        break;
      case Kind::list:
      case Kind::optional:
        for (std::uint64_t left = copy_count(); left > 0; --left) copy(schema.members[0], std::nullopt);
        break;
      case Kind::variant: {
        const std::uint64_t chosen = copy_count();
        if (chosen >= schema.members.size()) throw InputError("a choice is out of range");
        copy(schema.members[chosen], std::nullopt);
        break;
      }
      case Kind::record:
        copy_record(schema, path);
        break;
    }
  }

  void copy_record(const Schema& schema, const std::optional<std::string>& path) {
    if (schema.members.empty()) copy_count();
    for (std::size_t i = 0; i < schema.members.size(); ++i) {
      copy(schema.members[i],
           path ? std::optional(*path + (path->empty() ? "" : ".") + schema.names[i]) : std::nullopt);
    }
  }

  std::uint64_t copy_count() {
    check_room(1);
    const std::uint64_t count = in_.count();
    put_count(out_, count);
    return count;
  }

  void copy_bytes(std::uint64_t count) {
    check_room(count);
    out_ += in_.take(count);
  }

  void check_room(std::uint64_t count) const {
    if (count > most_bytes || out_.size() + count > most_bytes) throw InputError("a part of it is too large");
  }

  /// Room for the largest map, which is the one large thing that is not spooled.
  static constexpr std::size_t most_bytes = limits::unpacked_bytes / 4;

  ByteReader& in_;
  std::string& out_;
  const SpooledFields& spooled_;
  Divert divert_;
};

}  // namespace

void seal(const Format& format, ConstRef content, const SpooledFields& spooled, const ByteSink& file) {
  const std::string packed = pack(content);
  ByteReader in(packed);
  std::string rest;
  std::vector<std::pair<std::string, const Spool*>> pieces;  // Each spool with what comes before it.
  std::uint64_t size = 0;
  PackedCopier(in, rest, spooled, [&](const std::string& path) {
    if (!in.text().empty()) throw std::logic_error(path + " is spooled, and must be empty");
    const Spool& spool = spooled.at(path);
    put_count(rest, spool.size());
    size += rest.size() + spool.size();
    pieces.emplace_back(std::exchange(rest, ""), &spool);
  }).copy_all();

  const auto write = [&](const ByteSink& sink) {
    for (const auto& [before, spool] : pieces) {
      sink(before);
      spool->copy_to(sink);
    }
    sink(rest);
  };
  seal_stream(format, size + rest.size(), write, file);
}

void unseal(const Format& format, const ByteSource& file, Ref content, SpooledFields& spooled) {
  constexpr std::uint64_t longest_piece = std::uint64_t{128} << 10U;
  unseal_stream(format, file, [&](ByteReader& in) {
    std::string rest;
    PackedCopier(in, rest, spooled, [&](const std::string& path) {
      for (std::uint64_t left = in.count(); left > 0;) {
        const std::string_view piece = in.take(std::min(left, longest_piece));
        spooled.at(path).append(piece);
        left -= piece.size();
      }
      put_text(rest, "");
    }).copy_all();
    unpack(rest, content);
  });
}

}  // namespace holmgang
