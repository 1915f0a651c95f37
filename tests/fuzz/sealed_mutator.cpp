#include <zstd.h>

#include <array>
#include <cmath>
#include <map>
#include <memory>

#include "core/bytes.hpp"
#include "core/schema.hpp"
#include "mutators.hpp"

namespace holmgang::fuzz {
namespace {

constexpr std::string_view file_magic = "HOLMGANG";
constexpr std::string_view schema_start = R"({"kind":)";

constexpr std::array<std::int64_t, 16> awkward_integers{0,
                                                        1,
                                                        -1,
                                                        2,
                                                        7,
                                                        100,
                                                        1000,
                                                        20'000,
                                                        1'000'000,
                                                        100'000'000,
                                                        2'000'000'000,
                                                        INT32_MAX,
                                                        INT32_MIN,
                                                        1LL << 53,
                                                        INT64_MAX,
                                                        INT64_MIN};
constexpr std::array<double, 18> awkward_reals{0,   1e-44, 1e-20, 0.01, 0.1, 1,    -1,    10,       50,
                                               360, 1e4,   -1e4,  1e6,  2e9, 3e38, -3e38, HUGE_VAL, NAN};

/// Where one value lies in packed data.
struct Span {
  const Schema* schema = nullptr;
  std::size_t begin = 0, end = 0;
  std::vector<std::size_t> item_starts;  ///< Of a list.
};

/// Finds every value that `encode` wrote without a history. Throws InputError if the data does not fit.
class SpanFinder {
 public:
  SpanFinder(std::string_view data, const Schema& schema) : size_(data.size()), in_(data) {
    while (!in_.at_end()) walk(schema);
  }

  std::vector<Span> spans;

 private:
  std::size_t offset() const { return size_ - in_.remaining(); }

  void walk(const Schema& schema) {
    Span span{&schema, offset()};
    if (schema.kind == Kind::real) {
      in_.take(schema.is_double ? sizeof(double) : sizeof(float));
    } else if (schema.kind == Kind::text || schema.kind == Kind::any) {
      in_.text();
    } else if (schema.kind == Kind::record && !schema.members.empty()) {
      for (const Schema& member : schema.members) walk(member);
      return;
    } else if (const std::uint64_t number = in_.count(); schema.kind == Kind::variant) {
      if (number >= schema.members.size()) throw InputError("no such alternative");
      walk(schema.members[number]);
    } else if (schema.kind == Kind::list || schema.kind == Kind::optional) {
      for (std::uint64_t item = 0; item < number; ++item) {
        span.item_starts.push_back(offset());
        walk(schema.members[0]);
      }
    }
    span.end = offset();
    spans.push_back(std::move(span));
  }

  std::size_t size_;
  ByteReader in_;
};

const Schema& schema_for(std::string_view text) {
  static std::map<std::string, Schema, std::less<>> known;
  const auto found = known.find(text);
  return found != known.end() ? found->second : known.emplace(text, parse_schema(text)).first->second;
}

/// A value of zeros and empty lists.
void put_blank(std::string& out, const Schema& schema, Mutation& mutation) {
  if (schema.kind == Kind::real) {
    out.append(schema.is_double ? sizeof(double) : sizeof(float), '\0');
  } else if (schema.kind == Kind::record && !schema.members.empty()) {
    for (const Schema& member : schema.members) put_blank(out, member, mutation);
  } else if (schema.kind == Kind::variant && !schema.members.empty()) {
    const int chosen = mutation.random.below(static_cast<int>(schema.members.size()));
    put_count(out, chosen);
    put_blank(out, schema.members[chosen], mutation);
  } else {
    put_text(out, schema.kind == Kind::any ? "0" : "");
  }
}

template <class Real>
std::string other_real(ByteReader& old, Mutation& mutation) {
  const Real nearby = old.raw<Real>() + mutation.random.uniform(-3, 3);
  const auto real = mutation.random.chance(0.3F) ? nearby : static_cast<Real>(mutation.one_of(awkward_reals));
  return {reinterpret_cast<const char*>(&real), sizeof real};
}

std::string other_list(std::string_view data, const Span& span, Mutation& mutation) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < span.item_starts.size(); ++i) {
    const std::size_t end = i + 1 < span.item_starts.size() ? span.item_starts[i + 1] : span.end;
    items.emplace_back(data.substr(span.item_starts[i], end - span.item_starts[i]));
  }
  if (items.empty()) {
    put_blank(items.emplace_back(), span.schema->members[0], mutation);
  } else if (span.schema->kind == Kind::list && mutation.random.chance(0.5F)) {
    items.push_back(mutation.one_of(items));
  } else {
    items.erase(items.begin() + mutation.random.below(static_cast<int>(items.size())));
  }
  std::string list;
  put_count(list, items.size());
  for (const std::string& item : items) list += item;
  return list;
}

bool is_packed(std::string_view bytes) { return bytes.substr(0, 16).find(schema_start) != std::string::npos; }

void mutate_packed(std::string& packed, Mutation& mutation);

void mutate_held_text(std::string& text, Kind kind, Mutation& mutation) {
  if (text.starts_with(file_magic)) return mutate_sealed(text, mutation);
  if (kind == Kind::any || text.starts_with(schema_start)) return mutate_json(text, mutation);
  is_packed(text) ? mutate_packed(text, mutation) : mutation.apply_to_bytes(text);
}

std::string other_value(std::string_view data, const Span& span, Mutation& mutation) {
  const Schema& schema = *span.schema;
  ByteReader old(data.substr(span.begin));
  std::string value;
  if (schema.kind == Kind::real)
    return schema.is_double ? other_real<double>(old, mutation) : other_real<float>(old, mutation);
  if (schema.kind == Kind::list || schema.kind == Kind::optional) return other_list(data, span, mutation);
  if (schema.kind == Kind::text || schema.kind == Kind::any) {
    std::string text(old.text());
    mutate_held_text(text, schema.kind, mutation);
    put_text(value, text);
  } else if (schema.kind == Kind::integer) {
    const std::int64_t nearby = old.integer() % (1LL << 62) + mutation.random.below(7) - 3;
    put_integer(value, mutation.random.chance(0.5F) ? nearby : mutation.one_of(awkward_integers));
  } else if (schema.kind == Kind::boolean || schema.kind == Kind::enumeration) {
    put_integer(value, mutation.random.below(std::max(2, static_cast<int>(schema.names.size()))));
  } else {
    put_blank(value, schema, mutation);
  }
  return value;
}

/// A text that holds other data is chosen more often, since there is more in it.
const Span& choose_span(const std::vector<Span>& spans, Mutation& mutation) {
  std::vector<const Span*> lots;
  for (const Span& span : spans) {
    const bool is_text = span.schema->kind == Kind::text || span.schema->kind == Kind::any;
    lots.insert(lots.end(), is_text ? 1 + std::min<std::size_t>(100, (span.end - span.begin) / 30) : 1,
                &span);
  }
  return *mutation.one_of(lots);
}

void mutate_values(std::string& data, const Schema& schema, Mutation& mutation) {
  if (data.empty()) return mutation.apply_to_bytes(data);
  const SpanFinder found(data, schema);
  const Span& span = choose_span(found.spans, mutation);
  const auto text_at = [&](const Span& at) {
    return at.schema->kind == Kind::text ? ByteReader(std::string_view(data).substr(at.begin)).text() : "";
  };
  // A replay's track is a schema, and next to it the data that it describes.
  if (text_at(span).starts_with(schema_start) && &span != &found.spans.back() &&
      mutation.random.chance(0.7F)) {
    const Span& next = *std::next(&span);
    std::string track(text_at(next));
    try {
      mutate_values(track, schema_for(text_at(span)), mutation);
    } catch (const InputError&) {
      mutation.apply_to_bytes(track);  // It holds changes only.
    }
    std::string value;
    put_text(value, track);
    data.replace(next.begin, next.end - next.begin, value);
  } else {
    data.replace(span.begin, span.end - span.begin, other_value(data, span, mutation));
  }
}

void mutate_packed(std::string& packed, Mutation& mutation) {
  try {
    ByteReader in(packed);
    std::string schema(in.text());
    std::string data(in.take(in.remaining()));
    if (mutation.random.chance(0.03F)) {
      mutate_json(schema, mutation);
    } else if (mutation.random.chance(0.05F)) {
      mutation.apply_to_bytes(data);
    } else {
      mutate_values(data, schema_for(schema), mutation);
    }
    packed.clear();
    put_text(packed, schema);
    packed += data;
  } catch (const InputError&) {
    mutation.apply_to_bytes(packed);
  }
}

std::string compressed(std::string_view content) {
  static const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size()));
  return frame;
}

std::string decompressed(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > 1U << 20U) throw InputError("no frame");
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, frame.data(), frame.size()) != size) throw InputError("no frame");
  return content;
}

}  // namespace

std::string_view format_name(std::string_view file) {
  ByteReader in(file);
  in.take(file_magic.size());
  return in.text();
}

void mutate_sealed(std::string& file, Mutation& mutation) {
  if (mutation.random.chance(0.02F)) return mutation.apply_to_bytes(file);
  try {
    ByteReader in(file);
    in.take(file_magic.size());
    in.text();
    in.count();
    const std::size_t header = file.size() - in.remaining();
    std::string content = decompressed(in.take(in.remaining()));
    mutate_packed(content, mutation);
    file.replace(header, std::string::npos, compressed(content));
  } catch (const InputError&) {
    mutation.apply_to_bytes(file);
  }
}

}  // namespace holmgang::fuzz
