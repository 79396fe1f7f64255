#include "lsp/protocol.h"

#include <algorithm>
#include <charconv>

#include "source/text.h"
#include "source/unicode.h"
#include "source/uri.h"

namespace loadlint::lsp {
namespace {

std::uint32_t units_of(Character character, PositionUnit unit) {
    if (unit == PositionUnit::utf8) return character.bytes;
    return character.code > 0xFFFF ? 2 : 1;
}

}  // namespace

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
    if (!uri.starts_with("file:")) return std::nullopt;
    uri.remove_prefix(uri.starts_with("file:///") ? 7 : 5);
    std::u8string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned byte = static_cast<unsigned char>(uri[at]);
        if (uri[at] == '%' && at + 2 < uri.size()) {
            std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16);
            at += 2;
        }
        path += static_cast<char8_t>(byte);
    }
    // Windows: /c:/folder.
    if (path.size() > 2 && path[2] == ':' && std::filesystem::path(path.substr(1)).has_root_name()) path.erase(0, 1);
    return std::filesystem::path(path).lexically_normal();
}

std::string uri_of_path(const std::filesystem::path& path) {
    const std::string text = path.generic_string();
    return (text.starts_with('/') ? "file://" : "file:///") + percent_encoded(text);
}

std::uint32_t count_units(std::string_view text, PositionUnit unit) {
    std::uint32_t units = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        units += units_of(character, unit);
        text.remove_prefix(character.bytes);
    }
    return units;
}

std::uint32_t Positions::offset_of(const Value& position) const {
    const auto line = position.at("line").get<std::uint64_t>();
    if (line >= lines_.line_count()) return static_cast<std::uint32_t>(text_.size());
    Span rest = lines_.span_of_line(static_cast<std::uint32_t>(line) + 1);
    for (auto units = position.at("character").get<std::int64_t>(); units > 0 && !rest.empty();) {
        const Character character = first_character(rest.in(text_));
        units -= units_of(character, unit_);
        rest.begin += character.bytes;
    }
    return rest.begin;
}

Span Positions::span_of(const Value& range) const {
    const std::uint32_t begin = offset_of(range.at("start"));
    return {begin, std::max(begin, offset_of(range.at("end")))};
}

LineAndUnit Positions::line_and_unit_of(std::uint32_t offset) const {
    offset = std::min(offset, static_cast<std::uint32_t>(text_.size()));
    const std::uint32_t line = lines_.line_of(offset);
    const std::uint32_t start = lines_.span_of_line(line).begin;
    if (line - 1 != last_.line || (offset < last_offset_ && offset - start < last_offset_ - offset)) {
        last_ = {line - 1, 0};
        last_offset_ = start;
    }
    const std::uint32_t units =
        count_units(Span{std::min(offset, last_offset_), std::max(offset, last_offset_)}.in(text_), unit_);
    last_.unit = offset < last_offset_ ? last_.unit - std::min(units, last_.unit) : last_.unit + units;
    last_offset_ = offset;
    return last_;
}

// Member by member: a list in braces first makes an array of each pair, and an answer can have thousands of these.
Value Positions::position_of(std::uint32_t offset) const {
    const auto [line, unit] = line_and_unit_of(offset);
    Value position;
    position["line"] = line;
    position["character"] = unit;
    return position;
}

Value Positions::range_of(Span span) const {
    Value range;
    range["start"] = position_of(span.begin);
    range["end"] = position_of(span.end);
    return range;
}

}  // namespace loadlint::lsp
