#include "core/binary.hpp"

#include "core/bytes.hpp"
#include "core/squad.hpp"
#include "holmgang/core/container.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Schema squad_schema() { return parse_schema(schema_text(type_of<Squad>())); }

TEST(Bytes, CountsAreLeb128AndIntegersZigzag) {
  std::string bytes;
  put_count(bytes, 624485);
  put_integer(bytes, -1);
  put_integer(bytes, 1);
  EXPECT_EQ(bytes, "\xe5\x8e\x26\x01\x02");
}

TEST(Bytes, ReadingPastTheEndOrAnEndlessNumberIsRefused) {
  EXPECT_THROW(ByteReader("\x05xy").text(), InputError);
  EXPECT_THROW(ByteReader("xyz").raw<float>(), InputError);
  EXPECT_THROW(ByteReader(std::string(20, '\xff')).count(), InputError);
}

TEST(Binary, IsExactWithoutAHistory) {
  for (const Squad& squad : {Squad{}, busy_squad()}) {
    std::string bytes;
    encode(ref_to(squad), bytes);
    ByteReader in(bytes);
    EXPECT_EQ(to_json(decode(squad_schema(), in)), json_of(squad));
    EXPECT_TRUE(in.at_end());
  }
}

TEST(Binary, ASeriesReadsBackWithOnlyMarkedFieldsRounded) {
  Squad rounded = busy_squad();
  rounded.route = {{1.23F, 2, -3.46F}};
  const Squad other{.score = std::numeric_limits<std::int64_t>::max(), .route = {{1, 1, 1}, {2, 2, 2}}};
  std::string bytes;
  History written;
  for (const Squad& squad : {busy_squad(), other, Squad{}, busy_squad(), busy_squad()})
    encode(ref_to(squad), bytes, &written);

  ByteReader in(bytes);
  History read;
  for (const Squad& squad : {rounded, other, Squad{}, rounded, rounded})
    EXPECT_EQ(to_json(decode(squad_schema(), in, &read)), json_of(squad));
  EXPECT_TRUE(in.at_end());
}

TEST(Binary, RoundingErrorsDoNotAddUpOverASeries) {
  const Schema schema = squad_schema();
  History written;
  History read;
  for (int step = 0; step < 300; ++step) {
    const float x = 0.004F * static_cast<float>(step);
    std::string bytes;
    encode(ref_to(Squad{.route = {{x, 0, 0}}}), bytes, &written);
    ByteReader in(bytes);
    ASSERT_NEAR(decode(schema, in, &read)["route"].list().at(0)["x"].number(), x, 0.005);
  }
}

TEST(Binary, UnchangedTextIsNotRepeated) {
  const Squad squad{.name = std::string(1000, 'n')};
  History history;
  std::string first;
  std::string second;
  encode(ref_to(squad), first, &history);
  encode(ref_to(squad), second, &history);
  EXPECT_GT(first.size(), 1000);
  EXPECT_LT(second.size(), 40);
}

TEST(Binary, AListLongerThanItsDataIsRefused) {
  std::string bytes;
  put_count(bytes, std::uint64_t{1} << 40U);
  ByteReader in(bytes);
  EXPECT_THROW(decode(parse_schema(schema_text(type_of<std::vector<Nothing>>())), in), InputError);
}

TEST(Binary, MalformedSchemasAreRefused) {
  for (const char* text : {"{}", R"({"kind":"blob"})", R"({"kind":"list"})", R"({"kind":"real","steps":0})",
                           R"({"kind":"record","names":["a"]})", R"({"kind":"record","tag":["a"]})"}) {
    EXPECT_THROW(parse_schema(text), InputError) << text;
  }
}

struct OldProfile {
  int wins = 0;
  std::string name;
  void fields(Fields& f) {
    f("wins", wins);
    f("name", name);
  }
};

struct NewProfile {
  std::string name;
  int rating = 1500;
  std::int64_t wins = 0;
  void fields(Fields& f) {
    f("name", name);
    f("rating", rating);
    f("wins", wins);
  }
};

TEST(Pack, SurvivesAddedReorderedAndWidenedFields) {
  NewProfile profile;
  unpack(pack(ref_to(OldProfile{3, "Egil"})), ref_to(profile));
  EXPECT_EQ(json_of(profile), R"({"name":"Egil","rating":1500,"wins":3})");
}

TEST(Pack, UnknownFieldsAndTrailingBytesAreRefused) {
  OldProfile profile;
  EXPECT_THAT(refusal_of([&] { unpack(pack(ref_to(NewProfile{})), ref_to(profile)); }), HasSubstr("rating"));
  EXPECT_THROW(unpack(pack(ref_to(profile)) + "x", ref_to(profile)), InputError);
}

TEST(Pack, DamageGivesAValueOrAnInputError) {
  const std::string whole = pack(ref_to(busy_squad()));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    Squad squad;
    EXPECT_THROW(unpack(whole.substr(0, at), ref_to(squad)), InputError) << at;
    for (const int bit : {0x01, 0x80}) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ bit);
      EXPECT_NO_THROW(refusal_of([&] { unpack(damaged, ref_to(squad)); })) << at;
    }
  }
}

constexpr Format squad_format{"squad", 2, std::size_t{1} << 20U};

Squad unsealed(std::string_view bytes) {
  Squad squad;
  unseal(squad_format, bytes, ref_to(squad));
  return squad;
}

std::string refusal_of_file(std::string_view bytes) {
  return refusal_of([&] { unsealed(bytes); });
}

TEST(Container, ReadsItsOwnVersionAndOlderOnes) {
  for (const std::uint64_t version : {1U, 2U}) {
    const std::string bytes = seal({"squad", version, squad_format.most_bytes}, ref_to(busy_squad()));
    EXPECT_EQ(json_of(unsealed(bytes)), json_of(busy_squad()));
  }
}

TEST(Container, ContentOfManyBlocksReadsBack) {
  Squad squad;
  for (int i = 0; i < 100'000; ++i) squad.name += std::to_string(i);
  EXPECT_TRUE(unsealed(seal(squad_format, ref_to(squad))).name == squad.name);
}

TEST(Container, EveryTruncationIsCalledThat) {
  const std::string whole = seal(squad_format, ref_to(busy_squad()));
  EXPECT_THAT(refusal_of_file(""), HasSubstr("empty"));
  for (std::size_t length = 1; length < whole.size(); ++length)
    EXPECT_THAT(refusal_of_file(whole.substr(0, length)), HasSubstr("truncated")) << length;
}

TEST(Container, NoFlippedBitChangesTheContentUnnoticed) {
  const std::string whole = seal(squad_format, ref_to(busy_squad()));
  const std::string original = json_of(busy_squad());
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int mask : {1, 2, 4, 8, 16, 32, 64, 128, 255}) {
      std::string damaged = whole;
      damaged[at] = static_cast<char>(damaged[at] ^ mask);
      std::string content = original;
      refusal_of([&] { content = json_of(unsealed(damaged)); });
      ASSERT_EQ(content, original) << "byte " << at << ", mask " << mask;
    }
  }
}

TEST(Container, ANewerVersionIsRefusedByName) {
  EXPECT_THAT(refusal_of_file(seal({"squad", 3, squad_format.most_bytes}, ref_to(Squad{}))),
              AllOf(HasSubstr("version 3"), HasSubstr("up to 2")));
}

TEST(Container, OtherFilesAreRefusedAsWhatTheyAre) {
  EXPECT_THAT(refusal_of_file(seal({"replay", 1, squad_format.most_bytes}, ref_to(Squad{}))),
              AllOf(HasSubstr("'replay'"), HasSubstr("not a squad")));
  EXPECT_THAT(refusal_of_file("\x89PNG\r\n"), HasSubstr("not a Holmgang squad"));
  EXPECT_THAT(refusal_of_file(seal(squad_format, ref_to(OldProfile{}))), HasSubstr("corrupt"));
  EXPECT_THAT(refusal_of_file(seal(squad_format, ref_to(Squad{})) + "x"), HasSubstr("after its end"));
}

TEST(Container, TheSizeLimitHoldsForReadingAndWriting) {
  const Squad large{.name = std::string(squad_format.most_bytes, 'n')};
  EXPECT_THAT(refusal_of_file(seal({"squad", 2, 2 * squad_format.most_bytes}, ref_to(large))),
              HasSubstr("limit of 1 MiB"));
  EXPECT_THROW(seal(squad_format, ref_to(large)), std::runtime_error);
}

TEST(Container, AFrameCannotLieItsWayPastTheLimit) {
  using namespace std::string_literals;
  const auto holding = [](const std::string& frame) { return refusal_of_file("HOLMGANG\5squad\2" + frame); };
  const auto claiming = [&](const std::string& size) {
    std::string frame = "\x28\xB5\x2F\xFD\xC0\x38" + size;
    for (int block = 0; block < 16; ++block) frame += "\x02\x00\x10n"s;  // 128 KiB of one letter.
    return holding(frame);
  };
  EXPECT_THAT(claiming("\x00\x00\x08\x00\x00\x00\x00\x00"s), HasSubstr("corrupt"));
  // These are zstd's codes for an error and for an unknown size.
  EXPECT_THAT(claiming("\xFE" + std::string(7, '\xFF')), HasSubstr("does not give its size"));
  EXPECT_THAT(claiming(std::string(8, '\xFF')), HasSubstr("does not give its size"));
  // A frame of zstd 0.7, and a skippable one.
  EXPECT_THAT(holding("\x27\xB5\x2F\xFD\x20\x01\x40\x00\x01n\xC0\x00\x00"s), HasSubstr("no zstd frame"));
  EXPECT_THAT(holding("\x50\x2A\x4D\x18\x00\x00\x00\x00"s), HasSubstr("no zstd frame"));
}

}  // namespace
}  // namespace holmgang::test
