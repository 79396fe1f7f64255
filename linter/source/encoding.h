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

/// Whether text can be converted from and to the encoding of this name.
bool is_known_encoding(const std::string& name);

/// A byte-order mark, or an XML or ATL header, names the encoding. Any other file is in `configured`, which is empty
/// for UTF-8. Throws `ReadError`.
DecodedText decode_text(std::string bytes, std::string_view configured = {});
/// The bytes that `decode_text` would turn into `text`.
std::string encode_text(std::string_view text, const Encoding& encoding);

}  // namespace loadlint
