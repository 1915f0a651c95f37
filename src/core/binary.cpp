#include "core/binary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/scalars.hpp"
#include "holmgang/core/archive.hpp"

namespace holmgang {
namespace {

History* part_of(History* history, std::size_t index) {
  if (history == nullptr) return nullptr;
  if (history->parts.size() <= index) history->parts.resize(index + 1);
  return &history->parts[index];
}

void put_change(std::string& out, std::int64_t number, History* history) {
  const std::int64_t last = history == nullptr ? 0 : std::exchange(history->number, number);
  put_integer(
      out, static_cast<std::int64_t>(static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(last)));
}

void put_text_change(std::string& out, const std::string& text, History* history) {
  if (history != nullptr) {
    const bool changed = history->text != text;
    put_count(out, changed ? 1 : 0);
    if (!changed) return;
    history->text = text;
  }
  put_text(out, text);
}

template <bool ForHash>
void write(ConstRef source, std::string& out, History* history, int steps_per_unit) {
  const Type& type = *source.type;
  switch (type.kind) {
    case Kind::boolean:
    case Kind::integer:
    case Kind::enumeration:
      put_change(out, load_integer(source), history);
      break;
    case Kind::real:
      if (history != nullptr && steps_per_unit != 0) {
        put_change(out, std::llround(load_real(source) * steps_per_unit), history);
      } else {
        out.append(static_cast<const char*>(source.data), type.size);
      }
      break;
    case Kind::text:
      put_text_change(out, *static_cast<const std::string*>(source.data), history);
      break;
    case Kind::any:
      put_text_change(out, to_json(*static_cast<const Value*>(source.data)), history);
      break;
    case Kind::list:
    case Kind::optional:
      put_count(out, source.shape());
      for (std::size_t i = 0, n = source.shape(); i < n; ++i) {
        write<ForHash>(source.element(i), out, part_of(history, i), steps_per_unit);
      }
      break;
    case Kind::variant:
      put_count(out, source.shape());
      write<ForHash>(source.alternative(), out, part_of(history, source.shape()), steps_per_unit);
      break;
    case Kind::record:
      // Every value takes at least a byte, so that a reader can bound a list by the bytes left.
      if (type.fields.empty() || (ForHash && type.fields.front().absent_as)) put_count(out, 0);
      for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const Field& field = type.fields[i];
        if (ForHash && field.absent_as) {
          if (to_value(source[field]) == *field.absent_as) continue;
          put_text(out, field.name);
        }
        write<ForHash>(source[field], out, part_of(history, i),
                       field.steps_per_unit != 0 ? field.steps_per_unit : steps_per_unit);
      }
      break;
  }
}

/// Whether the two are plain records, and the schema has every field that the type needs and no other.
bool fields_agree(const Schema& schema, const Type& type) {
  if (schema.kind != Kind::record || type.kind != Kind::record || !schema.tag.empty() || schema.names.empty())
    return false;
  const auto is_field = [&](const std::string& name) {
    return std::ranges::find(type.fields, name, &Field::name) != type.fields.end();
  };
  const auto is_lacking = [&](const Field& field) {
    return field.is_required && std::ranges::find(schema.names, field.name) == schema.names.end();
  };
  return std::ranges::all_of(schema.names, is_field) && std::ranges::none_of(type.fields, is_lacking);
}

/// Decodes one value, within a budget of parts so that a small file cannot claim much memory.
class Decoder {
 public:
  explicit Decoder(ByteReader& in, History* outermost = nullptr) : in_(in), outermost_(outermost) {}

  /// Records and lists go straight into the target, so a long list is judged by its length before it is read.
  void read_into(const Schema& schema, Ref target, std::size_t most_items = Limits().items) {
    const Type& type = *target.type;
    if (fields_agree(schema, type)) {
      for (std::size_t i = 0; i < schema.names.size(); ++i) {
        const Field& field = *std::ranges::find(type.fields, schema.names[i], &Field::name);
        with_place(field.name, [&] { read_into(schema.members[i], target[field], field.limits.items); });
      }
    } else if (schema.kind == Kind::list && type.kind == Kind::list) {
      const std::uint64_t count = in_.count();
      if (count > most_items) throw InputError(fmt::format("may hold {} items, not {}", most_items, count));
      spend(count);
      charge(count * (type.members.front()->size / sizeof(Value::Member)));
      type.reshape(target.data, count);
      for (std::size_t i = 0; i < count; ++i) read_into(schema.members[0], target.element(i));
    } else {
      from_value(read(schema, nullptr), target);
    }
  }

  Value read(const Schema& schema, History* history) {
    switch (schema.kind) {
      case Kind::boolean:
        return integer(history) != 0;
      case Kind::integer:
        return integer(history);
      case Kind::enumeration:
        return schema.names[index(integer(history), schema.names.size())];
      case Kind::real:
        if (history != nullptr && schema.steps_per_unit != 0) {
          return static_cast<double>(integer(history)) / schema.steps_per_unit;
        }
        return schema.is_double ? Value(in_.raw<double>()) : Value(in_.raw<float>());
      case Kind::text:
        return std::string(text(history));
      case Kind::any:
        return parse_json(text(history));
      case Kind::optional:
        return index(in_.count(), 2) == 0 ? Value() : read(schema.members[0], part(history, 0));
      case Kind::variant: {
        const std::size_t chosen = index(in_.count(), schema.members.size());
        return read(schema.members[chosen], part(history, chosen));
      }
      case Kind::list: {
        Value::List items(spend(in_.count()));
        for (std::size_t i = 0; i < items.size(); ++i) items[i] = read(schema.members[0], part(history, i));
        return items;
      }
      case Kind::record:
        break;
    }
    return record(schema, history);
  }

 private:
  Value record(const Schema& schema, History* history) {
    if (schema.members.empty()) in_.count();
    Value::Object members;
    members.reserve(spend(schema.members.size()) + 1);
    if (!schema.tag.empty()) members.push_back({schema.tag_key, schema.tag});
    for (std::size_t i = 0; i < schema.members.size(); ++i) {
      members.push_back({schema.names[i], read(schema.members[i], part(history, i))});
    }
    return members;
  }

  std::int64_t integer(History* history) {
    const std::int64_t change = in_.integer();
    if (history == nullptr) return change;
    return history->number = static_cast<std::int64_t>(static_cast<std::uint64_t>(history->number) +
                                                       static_cast<std::uint64_t>(change));
  }

  std::string_view text(History* history) {
    if (history == nullptr) return in_.text();
    if (in_.count() != 0) history->text = in_.text();
    return history->text;
  }

  static std::size_t index(auto number, std::size_t choices) {
    if (static_cast<std::uint64_t>(number) >= choices) throw InputError("a choice is out of range");
    return static_cast<std::size_t>(number);
  }

  std::size_t spend(std::uint64_t parts) {
    if (parts > in_.remaining()) throw InputError("the data ends too early");
    charge(parts);
    return parts;
  }

  void charge(std::uint64_t parts) {
    if (parts > budget_) throw InputError("a value has too many parts");
    budget_ -= parts;
  }

  /// A history outlasts its values, so it has a budget of its own.
  History* part(History* history, std::size_t index) {
    if (history != nullptr && history->parts.size() <= index) {
      std::int64_t& places = outermost_->number;  // A history with parts has no other use for it.
      places += static_cast<std::int64_t>(index + 1 - history->parts.size());
      if (std::cmp_greater(places, most_parts)) throw InputError("a series of values has too many parts");
    }
    return part_of(history, index);
  }

  static constexpr std::size_t most_parts = 4'000'000;

  ByteReader& in_;
  History* outermost_;
  std::size_t budget_ = most_parts;
};

}  // namespace

void encode(ConstRef source, std::string& out, History* history) { write<false>(source, out, history, 0); }

void encode_for_hash(ConstRef source, std::string& out) { write<true>(source, out, nullptr, 0); }

Value decode(const Schema& schema, ByteReader& in, History* history) {
  return Decoder(in, history).read(schema, history);
}

std::string pack(ConstRef source) {
  std::string bytes;
  put_text(bytes, schema_text(*source.type));
  encode(source, bytes);
  return bytes;
}

void unpack(std::string_view bytes, Ref target) {
  ByteReader in(bytes);
  const Schema schema = parse_schema(in.text());
  Decoder(in).read_into(schema, target);
  if (!in.at_end()) throw InputError("there is data after the end");
}

}  // namespace holmgang
