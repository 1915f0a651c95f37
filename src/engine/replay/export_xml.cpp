#include <algorithm>
#include <pugixml.hpp>

#include "engine/replay/export.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang {
namespace {

/// Keys come from the file, so they are made safe as XML names.
std::string xml_name(std::string name) {
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  std::ranges::replace_if(name, [&](char c) { return !letter(c) && (c < '0' || c > '9'); }, '_');
  return name.empty() || !letter(name.front()) ? "_" + name : name;
}

bool is_plain(const Value& value) {
  return value.get<Value::List>() == nullptr && value.get<Value::Object>() == nullptr;
}

std::string plain_text(const Value& value) {
  const auto* text = value.get<std::string>();
  return text != nullptr ? without_controls(*text) : to_json(value);
}

/// Plain members become attributes, the others child elements, and a list's items `item` elements.
void fill(pugi::xml_node node, const Value& value, std::string_view skipped_key = {}) {
  if (const auto* items = value.get<Value::List>()) {
    for (const Value& item : *items) fill(node.append_child("item"), item);
  } else if (const auto* members = value.get<Value::Object>()) {
    for (const auto& [key, member] : *members) {
      if (member.is_null() || key == skipped_key) continue;
      const std::string name = xml_name(key);
      if (is_plain(member) && node.attribute(name.c_str()).empty()) {
        node.append_attribute(name.c_str()).set_value(plain_text(member).c_str());
      } else {
        fill(node.append_child(name.c_str()), member);
      }
    }
  } else if (!value.is_null()) {
    node.text().set(plain_text(value).c_str());
  }
}

class TextWriter final : public pugi::xml_writer {
 public:
  std::string text;
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }
};

}  // namespace

void export_xml(const Replay& replay, SafeFile& file) {
  file.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<replay>\n");
  for_each_record(replay, [&](const Value& record) {
    pugi::xml_document document;
    fill(document.append_child(xml_name(record["type"].text()).c_str()), record, "type");
    TextWriter writer;
    document.print(writer, "", pugi::format_raw);
    file.write(writer.text + "\n");
  });
  file.write("</replay>\n");
}

}  // namespace holmgang
