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

std::uint32_t count_units(std::string_view text, PositionUnit unit);

/// The protocol's position. Both start at 0.
struct LineAndUnit {
    std::uint32_t line = 0;
    std::uint32_t unit = 0;
};

/// Converts between a text's byte offsets and the protocol's positions. Both are clamped to the text.
class Positions {
public:
    /// `text` must outlive this.
    Positions(std::string_view text, PositionUnit unit) : text_(text), lines_(text), unit_(unit) {}

    std::uint32_t offset_of(const Value& position) const;
    Span span_of(const Value& range) const;
    LineAndUnit line_and_unit_of(std::uint32_t offset) const;
    Value position_of(std::uint32_t offset) const;
    Value range_of(Span span) const;
    const LineIndex& lines() const { return lines_; }

private:
    std::string_view text_;
    LineIndex lines_;
    PositionUnit unit_;
    /// The last answer, from which the next is counted: an export may be one line.
    mutable std::uint32_t last_offset_ = 0;
    mutable LineAndUnit last_;
};

}  // namespace loadlint::lsp
