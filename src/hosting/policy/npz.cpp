#include "hosting/policy/npz.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/value.hpp"
#include "hosting/zip_reader.hpp"

namespace holmgang {
namespace {

[[noreturn]] void refuse_large_npz() {
  throw InputError(fmt::format("it unpacks to more than {} MiB", most_npz_bytes >> 20U));
}

/// What they claim to hold has been checked against the limits.
std::vector<ZipMember> npz_members(ZipReader& zip) {
  constexpr std::size_t most_members = 4096;
  std::vector<ZipMember> members;
  std::uint64_t unpacked = 0;
  while (std::optional<ZipMember> member = zip.next()) {
    if (member->size > most_npz_bytes - unpacked) refuse_large_npz();
    if (members.size() == most_members) throw InputError(fmt::format("it has over {} arrays", most_members));
    unpacked += member->size;
    members.push_back(std::move(*member));
  }
  return members;
}

std::uint64_t unsigned_in(std::string_view bytes, bool big_endian) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number = number << 8U | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return number;
}

float from_half(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10U & 31U);
  const auto fraction = static_cast<float>(bits & 1023U);
  const float size = exponent == 31  ? INFINITY
                     : exponent == 0 ? std::ldexp(fraction, -24)
                                     : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15U != 0 ? -size : size;
}

/// NumPy's dtype, as in "<f4".
struct NpyType {
  bool big_endian = false;
  char kind = 'f';
  std::size_t size = 4;  ///< For text, that of one character.

  explicit NpyType(std::string_view name) : big_endian(name.starts_with('>')) {
    const std::string_view code = name.substr(name.empty() ? 0 : 1);
    if (code.starts_with('O')) throw InputError("it is a pickle, which could run code, and is not read");
    if (!code.starts_with('U') &&
        !is_one_of(code, {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"}))
      throw InputError("expected real numbers, not the type " + in_quotes(name));
    kind = code[0];
    if (kind != 'U') size = code[1] - '0';
  }

  float number_in(std::string_view bytes) const {
    const std::uint64_t bits = unsigned_in(bytes, big_endian);
    const std::size_t spare = 64 - 8 * size;
    if (kind == 'i') return static_cast<float>(static_cast<std::int64_t>(bits << spare) >> spare);
    if (kind != 'f') return static_cast<float>(bits);
    if (size == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return size == 2 ? from_half(bits) : static_cast<float>(std::bit_cast<double>(bits));
  }
};

/// Removes it from the front of `bytes`. It is a dict in Python's notation.
Value take_npy_header(std::string_view& bytes) {
  constexpr std::size_t start = 8, longest = 10'000;
  if (!bytes.starts_with("\x93NUMPY") || bytes.size() < start + 4)
    throw InputError("it is no array of NumPy's; holmgang.Policy(...).save writes a policy");
  const std::size_t width = bytes[6] == 1 ? 2 : 4;
  const std::size_t length = unsigned_in(bytes.substr(start, width), false);
  bytes.remove_prefix(start + width);
  if (length > std::min(bytes.size(), longest)) throw InputError("its header is damaged");
  std::string text(bytes.substr(0, length));
  bytes.remove_prefix(length);
  for (const auto& [python, json] : {std::pair{" ", ""},
                                     {"'", R"(")"},
                                     {"(", "["},
                                     {")", "]"},
                                     {",]", "]"},
                                     {",}", "}"},
                                     {"True", "true"},
                                     {"False", "false"}})
    boost::replace_all(text, python, json);
  return with_place("its header is damaged", [&] { return parse_json(text); });
}

/// `room` is how many more numbers the archive may hold.
NpyArray decode_npy(std::string_view bytes, std::size_t room) {
  const Value header = take_npy_header(bytes);
  const NpyType type(header["descr"].text());
  NpyArray array;
  if (type.kind == 'U') {
    std::string& text = array.text.emplace();
    for (; bytes.size() >= type.size; bytes.remove_prefix(type.size)) {
      const std::uint64_t code = unsigned_in(bytes.substr(0, type.size), type.big_endian);
      if (code != 0) text += code < 128 ? static_cast<char>(code) : '?';
    }
    return array;
  }
  std::size_t count = 1;
  for (const Value& length : header["shape"].list()) {
    const auto* whole = length.get<std::int64_t>();
    if (whole == nullptr || *whole < 0) throw InputError("its header is damaged");
    array.shape.push_back(*whole);
    if (array.shape.back() > room) refuse_large_npz();
    count *= array.shape.back();
    if (count > room) refuse_large_npz();
  }
  if (count * type.size > bytes.size()) throw InputError("it has fewer numbers than its shape says");
  if (array.shape.size() > 2) throw InputError("it has more than two dimensions");
  const bool by_column = array.shape.size() == 2 && header["fortran_order"] == Value(true);
  array.numbers.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t place = by_column ? i % array.shape[0] * array.shape[1] + i / array.shape[0] : i;
    array.numbers[place] = type.number_in(bytes.substr(i * type.size, type.size));
  }
  return array;
}

}  // namespace

std::map<std::string, NpyArray> decode_npz(std::string_view bytes) {
  ZipReader zip(bytes, ".npz file");
  std::map<std::string, NpyArray> arrays;
  std::size_t room = most_npz_bytes / sizeof(float);
  for (const ZipMember& member : npz_members(zip)) {
    const std::string content = zip.read(member);
    const std::string name = member.name.substr(0, member.name.rfind(".npy"));
    arrays[name] = with_place(printable(name), [&] { return decode_npy(content, room); });
    room -= arrays[name].numbers.size();
  }
  return arrays;
}

}  // namespace holmgang
