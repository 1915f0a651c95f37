#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>

#include "holmgang/core/math.hpp"
#include "holmgang/core/value.hpp"

// A struct lists its fields once:
//
//   struct Rules {
//     int lives = 5;
//     void fields(Fields& f) { f("lives", lives).range(1, 99).help("Lives of each player"); }
//   };
//
// JSON, binary files, hashes, validation, `--set` and `describe` all work from that list. A field may be a
// number, bool, string, Vec2, Vec3, Value, another such struct, or a vector, optional or variant of them.
// An enum needs `constexpr auto names_of(Colour) { return std::array{"red", "green"}; }` beside it.
namespace holmgang {

struct Type;

/// Internal. What a field's numbers and lists must keep to, at any depth below it.
struct Limits {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  std::size_t items = std::numeric_limits<std::size_t>::max();
};

/// Its functions refine a declaration. Its data is internal.
struct Field {
  std::string name;
  const Type* type = nullptr;
  std::size_t offset = 0;
  Limits limits;
  std::string unit_name;
  std::string description;
  int steps_per_unit = 0;
  bool is_required = false;
  std::optional<Value> absent_as;  ///< The default of a field that was `added`.

  Field& range(double low, double high);
  Field& at_most(std::size_t items);
  Field& unit(std::string text);
  Field& help(std::string text);
  /// Replay frames round this field's reals to 1/`steps`. Everywhere else they are exact.
  Field& rounded_to(int steps);
  /// JSON must give this field. The others fall back on their defaults.
  Field& required();
};

enum class Kind : std::uint8_t {
  boolean,
  integer,
  real,
  text,
  enumeration,
  list,
  optional,
  record,
  variant,
  any
};

/// A C++ type, described so that code without templates can walk its values. Its members are internal.
struct Type {
  Kind kind = Kind::record;
  const std::type_info* identity = nullptr;
  std::size_t size = 0;
  bool is_signed = false;
  std::vector<std::string> names;     ///< Of an enumeration's values.
  std::vector<Field> fields;          ///< Of a record.
  std::vector<const Type*> members;   ///< The element of a list or optional; a variant's alternatives.
  std::string tag_key, tag, summary;  ///< Of a record that is a variant's alternative.

  /// The length of a list or optional, or the index of a variant.
  std::size_t (*shape)(const void*) = nullptr;
  void (*reshape)(void*, std::size_t) = nullptr;
  /// The first element, or the present alternative.
  void* (*content)(void*) = nullptr;
  /// A default-constructed value.
  std::shared_ptr<void> (*create)() = nullptr;
};

template <class T>
const Type& type_of();

/// Collects a struct's field list.
class Fields {
 public:
  Fields(Type& type, const void* owner) : type_(type), owner_(owner) {}

  /// `member` must be stored inside the struct, directly or within another member.
  template <class T>
  Field& operator()(const char* name, T& member) {
    return add(name, type_of<T>(), &member);
  }
  /// The same for a field that a struct gains once files hold its hash. While the field has its default, the
  /// hash stays what it was.
  template <class T>
  Field& added(const char* name, T& member) {
    return mark_added(add(name, type_of<T>(), &member), &member);
  }

  /// Names this struct as an alternative of a variant: in JSON it carries `"key": "name"`.
  void tag(const char* key, const char* name, const char* summary = "");

 private:
  Field& add(const char* name, const Type& type, const void* member);
  static Field& mark_added(Field& field, const void* member);

  Type& type_;
  const void* owner_;
};

/// A field list for a struct that has no fields.
struct Nothing {
  void fields(Fields& /*f*/) {}
};

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
void describe_sequence(Type& type) {
  type.members = {&type_of<typename T::value_type>()};
  if constexpr (is_a<T, std::vector>) {
    type.kind = Kind::list;
    type.shape = [](const void* list) { return static_cast<const T*>(list)->size(); };
    type.reshape = [](void* list, std::size_t length) { *static_cast<T*>(list) = T(length); };
    type.content = [](void* list) -> void* { return static_cast<T*>(list)->data(); };
  } else {
    type.kind = Kind::optional;
    type.shape = [](const void* maybe) -> std::size_t { return static_cast<const T*>(maybe)->has_value(); };
    type.reshape = [](void* maybe, std::size_t length) {
      *static_cast<T*>(maybe) = length == 0 ? T() : T(std::in_place);
    };
    type.content = [](void* maybe) -> void* {
      T& optional = *static_cast<T*>(maybe);
      return optional ? &*optional : nullptr;
    };
  }
}

template <class T, std::size_t... Index>
void describe_variant(Type& type, std::index_sequence<Index...> /*indices*/) {
  type.kind = Kind::variant;
  type.members = {&type_of<std::variant_alternative_t<Index, T>>()...};
  type.shape = [](const void* variant) { return static_cast<const T*>(variant)->index(); };
  type.reshape = [](void* variant, std::size_t index) {
    ((index == Index ? void(static_cast<T*>(variant)->template emplace<Index>()) : void()), ...);
  };
  type.content = [](void* variant) {
    return std::visit([](auto& held) -> void* { return &held; }, *static_cast<T*>(variant));
  };
}

template <class T>
void describe_record(Type& type) {
  T prototype{};
  Fields f(type, &prototype);
  if constexpr (std::is_same_v<T, Vec3>) {
    f("x", prototype.x);
    f("y", prototype.y);
    f("z", prototype.z);
  } else if constexpr (std::is_same_v<T, Vec2>) {
    f("x", prototype.x);
    f("z", prototype.y);
  } else {
    prototype.fields(f);
  }
}

template <class T>
Type describe() {
  Type type;
  type.identity = &typeid(T);
  type.size = sizeof(T);
  type.is_signed = std::is_signed_v<T>;
  type.create = []() -> std::shared_ptr<void> {
    return {new T{}, [](void* p) { delete static_cast<T*>(p); }};
  };
  if constexpr (std::is_same_v<T, bool>) {
    type.kind = Kind::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    type.kind = Kind::integer;
  } else if constexpr (std::is_floating_point_v<T>) {
    type.kind = Kind::real;
  } else if constexpr (std::is_same_v<T, std::string>) {
    type.kind = Kind::text;
  } else if constexpr (std::is_same_v<T, Value>) {
    type.kind = Kind::any;
  } else if constexpr (std::is_enum_v<T>) {
    type.kind = Kind::enumeration;
    for (const char* name : names_of(T{})) type.names.emplace_back(name);
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::optional>) {
    describe_sequence<T>(type);
  } else if constexpr (is_a<T, std::variant>) {
    describe_variant<T>(type, std::make_index_sequence<std::variant_size_v<T>>());
  } else {
    describe_record<T>(type);
  }
  return type;
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type type = detail::describe<T>();
  return type;
}

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr const char* name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

/// Points at a value of any described type, without owning it.
template <class Void>
struct BasicRef {
  const Type* type = nullptr;
  Void* data = nullptr;

  operator BasicRef<const void>() const
    requires(!std::is_const_v<Void>)
  {
    return {type, data};
  }
  BasicRef operator[](const Field& field) const { return {field.type, bytes(data) + field.offset}; }
  std::size_t shape() const { return type->shape(data); }
  /// Of a list or optional.
  BasicRef element(std::size_t index) const {
    const Type* member = type->members.front();
    return {member, bytes(type->content(bytes(data))) + index * member->size};
  }
  /// Of a variant.
  BasicRef alternative() const { return {type->members[shape()], type->content(bytes(data))}; }

 private:
  static std::byte* bytes(const void* pointer) { return static_cast<std::byte*>(const_cast<void*>(pointer)); }
};
using Ref = BasicRef<void>;
using ConstRef = BasicRef<const void>;

template <class T>
Ref ref_to(T& value) {
  return {&type_of<T>(), &value};
}
template <class T>
ConstRef ref_to(const T& value) {
  return {&type_of<T>(), &value};
}

/// Owns a default-constructed value of a type that is known only at run time.
class Instance {
 public:
  explicit Instance(const Type& type) : type_(&type), data_(type.create()) {}
  Ref ref() const { return {type_, data_.get()}; }

 private:
  const Type* type_;
  std::shared_ptr<void> data_;
};

}  // namespace holmgang
