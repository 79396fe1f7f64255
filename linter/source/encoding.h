#pragma once

#include <string>
#include <string_view>

namespace loadlint {

/// How a file was saved.
struct Encoding {
    /// As iconv knows it. Empty for UTF-8, whose bytes are taken as they are.
    std::string name;
    std::string_view byte_order_mark;
};

struct DecodedText {
    std::string text;
    Encoding encoding;
};

/// A byte-order mark, or an XML or ATL header, names the encoding; anything else is UTF-8. Throws `ReadError`.
DecodedText decode_text(std::string bytes);
/// The bytes that `decode_text` would turn into `text`.
std::string encode_text(std::string_view text, const Encoding& encoding);

}  // namespace loadlint
