#include "source/encoding.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "source/errors.h"
#include "source/platform.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

std::string convert(std::string_view bytes, const std::string& from, const std::string& to) {
    std::optional<platform::Conversion> result = platform::convert(bytes, from, to);
    if (!result) throw ReadError({}, fmt::format("its header names the encoding `{}`, which is unknown", from));
    if (result->unread == 0) return std::move(result->bytes);
    if (to != "UTF-8") throw ReadError({}, fmt::format("{} lacks a character of the text", to));
    throw ReadError({},
                    fmt::format("byte {} is not valid in the encoding {}", bytes.size() - result->unread + 1, from));
}

/// What follows `lead` in `header`, up to a quote.
std::string_view header_value(std::string_view header, std::string_view lead) {
    const std::size_t at = header.find(lead);
    if (at == std::string_view::npos || at + lead.size() == header.size()) return {};
    header.remove_prefix(at + lead.size() + 1);
    return header.substr(0, header.find_first_of("\"'"));
}

std::string declared_encoding(std::string_view bytes, std::string_view configured) {
    const std::string_view header = bytes.substr(0, 256);
    std::string_view name;
    if (header.starts_with("<?xml")) name = header_value(header.substr(0, header.find("?>")), "encoding=");
    if (header.starts_with("#__AW_")) name = split(header_value(header, "#__AW_ATL_Locale "), '.').back();
    if (name.empty()) return std::string(configured);
    // A header that could be read byte by byte is not UTF-16, whatever it says: ABAP writes such files.
    const bool is_utf = upper(name).starts_with("UTF");
    return is_utf ? std::string{} : std::string(name);
}

Encoding encoding_of(std::string_view bytes, std::string_view configured) {
    for (const Encoding& marked :
         {Encoding{"", utf8_byte_order_mark}, Encoding{"UTF-16LE", "\xFF\xFE"}, Encoding{"UTF-16BE", "\xFE\xFF"}}) {
        if (bytes.starts_with(marked.byte_order_mark)) return marked;
    }
    if (!bytes.empty() && bytes.find_first_not_of('\0') == std::string_view::npos)
        throw ReadError({}, "it holds only zero bytes, as a crash or a failed copy leaves them");
    const bool is_configured_wide = upper(configured).starts_with("UTF");
    if (!is_configured_wide && bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        throw ReadError({}, "it starts with a zero byte, as UTF-16 without a byte-order mark does; save it as UTF-8");
    }
    return {declared_encoding(bytes, configured), {}};
}

}  // namespace

bool is_known_encoding(const std::string& name) {
    // To iconv, an empty name is the machine's own encoding, and a slash starts an option that drops characters.
    return !trim(name).empty() && !contains(name, "/") && platform::convert("", name, "UTF-8") &&
           platform::convert("", "UTF-8", name);
}

DecodedText decode_text(std::string bytes, std::string_view configured) {
    Encoding encoding = encoding_of(bytes, configured);
    bytes.erase(0, encoding.byte_order_mark.size());
    if (!encoding.name.empty()) bytes = convert(bytes, encoding.name, "UTF-8");
    // DOS ends a file with Ctrl-Z, and transfers in fixed blocks fill the last one with zeros.
    bytes.erase(bytes.find_last_not_of(std::string_view("\x1A\0", 2)) + 1);
    return {std::move(bytes), std::move(encoding)};
}

std::string encode_text(std::string_view text, const Encoding& encoding) {
    return std::string(encoding.byte_order_mark) +
           (encoding.name.empty() ? std::string(text) : convert(text, "UTF-8", encoding.name));
}

}  // namespace loadlint
