#include "source/documents/xml.h"

#include <fmt/format.h>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

struct TooDeepFinder : pugi::xml_tree_walker {
    pugi::xml_node found;

    bool for_each(pugi::xml_node& node) override {
        if (static_cast<std::size_t>(depth()) >= limits::nesting) found = node.parent();
        return found.empty();
    }
};

}  // namespace

XmlDocument::XmlDocument(std::string_view text, std::size_t start) : text_(text), buffer_(text) {
    buffer_.replace(0, start, start, ' ');
    const pugi::xml_parse_result result =
        document_.load_buffer_inplace(buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (TooDeepFinder finder; !document_.traverse(finder)) throw limits::too_deep(span_of(finder.found), "the XML");
    if (result) return;
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (last == std::string_view::npos) throw ReadError({}, "it is empty");
    const std::size_t at = std::min(static_cast<std::size_t>(result.offset), last);
    const bool is_cut_short = text.find('<', at + 1) == std::string_view::npos;
    throw ReadError(
        Span::between(at, at + 1),
        is_cut_short ? "the XML is cut short" : fmt::format("the XML is malformed: {}", lower(result.description())));
}

void XmlDocument::require_one_root() const {
    for (pugi::xml_node next = root().next_sibling(); !next.empty(); next = next.next_sibling()) {
        if (next.type() != pugi::node_element) continue;
        throw ReadError(span_of(next), "more XML follows the end of the document; give each export its own file");
    }
}

Span XmlDocument::span_of(pugi::xml_node element) const {
    if (element.type() != pugi::node_element) return {};
    const std::size_t name = offset_of(element.name());
    const std::size_t past_values = element.last_attribute().empty() ? name : span_of(element.last_attribute()).end;
    return Span::between(name - 1, std::min(text_.find('>', past_values), text_.size() - 1) + 1);
}

Span XmlDocument::span_of(pugi::xml_attribute attribute) const {
    if (attribute.empty()) return {};
    const std::size_t quote = text_.find_first_of("\"'", offset_of(attribute.name()));
    if (quote == std::string_view::npos) return {};
    return Span::between(quote + 1, std::min(text_.find(text_[quote], quote + 1), text_.size()));
}

EmbeddedText XmlDocument::embedded(pugi::xml_attribute attribute) const {
    return attribute.empty() ? EmbeddedText{} : embedded(attribute.value(), true);
}

EmbeddedText XmlDocument::embedded(pugi::xml_node element) const {
    const pugi::xml_node data = element.text().data();
    if (data.empty()) return {{}, HostMap(span_of(element).end)};
    return embedded(data.value(), data.type() == pugi::node_pcdata);
}

/// pugixml unescapes a value in place from its start, so walking both texts in step finds where they part.
EmbeddedText XmlDocument::embedded(std::string_view value, bool has_entities) const {
    std::size_t host = offset_of(value.data());
    EmbeddedText result{std::string(value), HostMap(static_cast<std::uint32_t>(host))};
    for (std::size_t inner = 0; inner < value.size() && host < text_.size();) {
        const std::string_view raw = text_.substr(host, 12);
        const std::size_t semicolon = has_entities && raw[0] == '&' ? raw.find(';') : std::string_view::npos;
        const bool is_entity =
            semicolon != std::string_view::npos && (value[inner] != '&' || raw.starts_with("&amp;") || raw[1] == '#');
        const std::size_t raw_bytes = is_entity ? semicolon + 1 : raw.starts_with("\r\n") ? 2 : 1;
        inner += is_entity ? first_character(value.substr(inner)).bytes : 1;
        host += raw_bytes;
        if (raw_bytes > 1) result.map.anchor(inner, host);
    }
    return result;
}

std::string_view local_name(pugi::xml_node element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

std::string_view schema_type_of(pugi::xml_node element) {
    const std::string_view type = element.attribute("xsi:type").value();
    return type.substr(type.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

}  // namespace loadlint
