#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

/// The protocol's envelope: a `Content-Length` header, an empty line, the message.
namespace loadlint::lsp {

struct Frame {
    std::string body;
    /// Why there is no body. The stream goes on at the next header.
    std::string error;
};

/// Nothing at the end of the stream.
std::optional<Frame> read_frame(std::istream& in);
void write_frame(std::ostream& out, std::string_view body);

}  // namespace loadlint::lsp
