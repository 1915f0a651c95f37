#include "engine/replay/spool.hpp"

#include <gmock/gmock.h>

#include "engine/replay/spooled_fields.hpp"
#include "holmgang/core/random.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

/// Bytes that do not compress.
std::string random_bytes(std::size_t size) {
  Random random(1);
  std::string bytes;
  while (bytes.size() < size) {
    const std::uint64_t bits = random.bits();
    bytes.append(reinterpret_cast<const char*>(&bits), sizeof bits);
  }
  return bytes;
}

Spool spool_of(std::string_view bytes) {
  Spool spool;
  for (std::size_t at = 0; at < bytes.size(); at += 9999) spool.append(bytes.substr(at, 9999));
  return spool;
}

std::string content_of(const Spool& spool) {
  std::string bytes;
  spool.copy_to([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

TEST(Spool, GivesBackMoreThanItHoldsInMemory) {
  const std::string bytes = random_bytes(6'000'000);
  const Spool spool = spool_of(bytes);
  EXPECT_TRUE(content_of(spool) == bytes);
  EXPECT_EQ(spool.read(5'000'001).substr(0, 9), bytes.substr(5'000'001, 9));
  EXPECT_EQ(spool.read(spool.size()), "");
}

struct Reel {
  std::vector<std::string> labels;
  std::string data;
  double length = 0;

  void fields(Fields& f) {
    f("labels", labels);
    f("data", data);
    f("length", length);
  }
};

constexpr Format reel_format{"reel", 1, std::size_t{1} << 20U};

/// Reads the file in small blocks.
Reel unspooled(std::string_view file) {
  Reel reel;
  SpooledFields spooled{{"data", {}}};
  const ByteSource blocks = [&] {
    const std::string_view block = file.substr(0, 1024);
    file.remove_prefix(block.size());
    return block;
  };
  unseal(reel_format, blocks, ref_to(reel), spooled);
  EXPECT_EQ(reel.data, "");
  reel.data = content_of(spooled.at("data"));
  return reel;
}

TEST(SpooledFields, MakeAndReadTheSameFilesAsPlainOnes) {
  const Reel whole{{"a", "b"}, random_bytes(600'000), 2.5};
  std::string file;
  seal(reel_format, ref_to(Reel{whole.labels, "", whole.length}), {{"data", spool_of(whole.data)}},
       [&](std::string_view piece) { file += piece; });
  Reel plain;
  unseal(reel_format, file, ref_to(plain));
  for (const Reel& read : {plain, unspooled(file), unspooled(seal(reel_format, ref_to(whole)))}) {
    EXPECT_EQ(read.labels, whole.labels);
    EXPECT_TRUE(read.data == whole.data);
    EXPECT_EQ(read.length, whole.length);
  }
}

TEST(SpooledFields, DamageIsCalledWhatItIs) {
  std::string file = seal(reel_format, ref_to(Reel{.data = random_bytes(300'000)}));
  const auto refusal = [](const std::string& bytes) { return refusal_of([&] { unspooled(bytes); }); };
  for (const std::size_t length : {std::size_t{20}, std::size_t{200'000}, file.size() - 1})
    EXPECT_EQ(refusal(file.substr(0, length)), "the reel is truncated");
  EXPECT_THAT(refusal(file + "x"), testing::HasSubstr("after its end"));
  ++file[200'000];
  EXPECT_THAT(refusal(file), testing::HasSubstr("checksum"));
}

}  // namespace
}  // namespace holmgang::test
