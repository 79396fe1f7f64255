#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "source/line_index.h"

/// The protocol's own terms: error codes, URIs and positions.
namespace loadlint::lsp {

using Value = nlohmann::json;

enum class ErrorCode : std::int32_t {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    not_initialized = -32002,
    cancelled = -32800,
};

class RequestError : public std::runtime_error {
public:
    RequestError(ErrorCode error, const std::string& message) : std::runtime_error(message), code(error) {}

    ErrorCode code;
};

/// Nothing unless it is a `file:` URI.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);
std::string uri_of_path(const std::filesystem::path& path);

/// What a position's `character` counts.
enum class PositionUnit : std::uint8_t { utf8, utf16 };

/// Converts between a text's byte offsets and the protocol's positions. Both are clamped to the text.
class Positions {
public:
    /// `text` must outlive this.
    Positions(std::string_view text, PositionUnit unit) : text_(text), lines_(text), unit_(unit) {}

    std::uint32_t offset_of(const Value& position) const;
    Span span_of(const Value& range) const;
    Value position_of(std::uint32_t offset) const;
    Value range_of(Span span) const { return {{"start", position_of(span.begin)}, {"end", position_of(span.end)}}; }
    const LineIndex& lines() const { return lines_; }

private:
    std::string_view text_;
    LineIndex lines_;
    PositionUnit unit_;
};

}  // namespace loadlint::lsp
