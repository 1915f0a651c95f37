#include "hosting/policy/npz.hpp"

#include <fmt/core.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstdio>
#include <memory>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang {
namespace {

[[noreturn]] void refuse_large_npz() {
  throw InputError(fmt::format("it unpacks to more than {} MiB", most_npz_bytes >> 20U));
}

/// The members of a zip archive in memory, one after another.
class ZipReader {
 public:
  struct Member {
    std::string name;
    std::uint64_t size = 0;
    unz64_file_pos place{};
  };

  explicit ZipReader(std::string_view bytes) : bytes_(bytes) {
    zlib_filefunc64_def functions{};
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = [](void* /*opaque*/, const void* file, int /*mode*/) -> void* {
      const auto* content = static_cast<const std::string_view*>(file);
      return fmemopen(const_cast<char*>(content->data()), content->size(), "rb");
    };
    if (!bytes.empty()) zip_.reset(unzOpen2_64(&bytes_, &functions));
    if (!zip_) throw InputError("it is cut short, or no .npz file");
  }

  /// What they claim to hold has been checked against the limits.
  std::vector<Member> members() {
    constexpr std::size_t most_members = 4096;
    std::vector<Member> found;
    std::uint64_t unpacked = 0, packed = 0;
    for (int status = unzGoToFirstFile(zip_.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip_.get())) {
      check(status);
      unz_file_info64 info{};
      std::array<char, 128> name{};
      check(unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0));
      if (info.uncompressed_size > most_npz_bytes - unpacked) refuse_large_npz();
      if (info.compressed_size > bytes_.size() - packed) check(UNZ_BADZIPFILE);
      if ((info.flag & 1U) != 0 || (info.compression_method != 0 && info.compression_method != Z_DEFLATED))
        throw InputError("it is encrypted, or packed in a way that NumPy does not use");
      if (found.size() == most_members) throw InputError(fmt::format("it has over {} arrays", most_members));
      unpacked += info.uncompressed_size;
      packed += info.compressed_size;
      found.push_back({name.data(), info.uncompressed_size});
      check(unzGetFilePos64(zip_.get(), &found.back().place));
    }
    return found;
  }

  std::string read(const Member& member) {
    check(unzGoToFilePos64(zip_.get(), &member.place));
    check(unzOpenCurrentFile(zip_.get()));
    std::string content;
    std::string block(std::size_t{1} << 16U, '\0');
    while (content.size() < member.size) {
      const int count = unzReadCurrentFile(zip_.get(), block.data(), static_cast<unsigned>(block.size()));
      if (count <= 0) check(UNZ_BADZIPFILE);
      content.append(block, 0, count);
    }
    check(unzCloseCurrentFile(zip_.get()));  // This compares the checksum.
    return content;
  }

 private:
  static void check(int status) {
    if (status == UNZ_CRCERROR) throw InputError("it is damaged: a checksum is wrong");
    if (status != UNZ_OK) throw InputError("it is damaged: it cannot be unpacked");
  }

  std::string_view bytes_;
  std::unique_ptr<void, int (*)(unzFile)> zip_{nullptr, unzClose};
};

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
  ZipReader zip(bytes);
  std::map<std::string, NpyArray> arrays;
  std::size_t room = most_npz_bytes / sizeof(float);
  for (const ZipReader::Member& member : zip.members()) {
    const std::string content = zip.read(member);
    const std::string name = member.name.substr(0, member.name.rfind(".npy"));
    arrays[name] = with_place(printable(name), [&] { return decode_npy(content, room); });
    room -= arrays[name].numbers.size();
  }
  return arrays;
}

}  // namespace holmgang
