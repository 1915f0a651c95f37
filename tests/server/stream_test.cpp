#include <gtest/gtest.h>

#include "server/http/gate.hpp"
#include "server/stream/encodings.hpp"
#include "server/stream/patch.hpp"

// The routes and live matches are tested through the program, in tests/python.
namespace holmgang::server {
namespace {

TEST(Patcher, SendsOnlyWhatChanged) {
  Patcher patcher;
  const auto next = [&](const char* json) {
    return to_json(patcher.next(parse_json(json)).value_or("same"));
  };
  EXPECT_EQ(next(R"({"a":[1,{"x":2}],"b":null})"), R"({"=":{"a":[1,{"x":2}],"b":null}})");
  EXPECT_EQ(next(R"({"a":[1,{"x":2}],"b":null})"), R"("same")");
  EXPECT_EQ(next(R"({"a":[1,{"x":3}],"b":null})"), R"({"a":{"1":{"x":3}}})");
  EXPECT_EQ(next(R"({"a":[1,{"y":3}],"b":{"z":1}})"), R"({"a":{"1":{"=":{"y":3}}},"b":{"=":{"z":1}}})");
  EXPECT_EQ(next(R"({"a":[1],"b":null})"), R"({"a":[1],"b":null})");
}

TEST(Base64, IsPadded) {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foo", "Zm9v"}, {"\xff\xfe", "//4="}})
    EXPECT_EQ(base64(std::string_view(bytes)), text);
  EXPECT_EQ(base64(std::vector{1.F}), "AACAPw==");
}

TEST(Request, SegmentsAreDecodedAfterSplitting) {
  Request request;
  request.set_target("/a//b%2Fc%20d?x=1%262&flag&y=");
  EXPECT_EQ(request.path, (std::vector<std::string>{"a", "b/c d"}));
  EXPECT_EQ(request.query, (std::map<std::string, std::string>{{"x", "1&2"}, {"y", ""}}));
  for (const char* target : {"", "a", "/%", "/%4", "/%4g", "/%-1"})
    EXPECT_THROW(Request().set_target(target), InputError) << target;
}

TEST(Gate, OnEveryInterfaceItAnswersToAddressesButNotToForeignNames) {
  const Gate gate("0.0.0.0");
  const auto from = [&](const char* host) {
    return Request{.query = {{"token", gate.token()}}, .host = host};
  };
  EXPECT_NO_THROW(gate.admit(from("192.0.2.1:8737")));
  EXPECT_NO_THROW(gate.admit(from("[2001:db8::1]:8737")));
  EXPECT_THROW(gate.admit(from("example.test:8737")), HttpError);
  EXPECT_NE(gate.token(), Gate("0.0.0.0").token());
}

}  // namespace
}  // namespace holmgang::server
