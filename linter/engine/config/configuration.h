#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/settings.h"

namespace loadlint {

inline constexpr std::string_view configuration_file_name = "loadlint.toml";

enum class FailOn : std::uint8_t { note, warning, error, never };

/// A `[[scope]]`: a system or space of its own.
struct ScopeEntry {
    std::string path;
    Settings settings;
};

/// An `[[ignore]]`. An empty `object` or `path` matches everything.
struct IgnoreEntry {
    std::string rule;
    std::string object;
    std::string path;
    std::string reason;
    Span span;
};

/// The content of loadlint.toml.
struct Configuration {
    /// For files outside every `[[scope]]`.
    Settings settings;
    FailOn fail_on = FailOn::warning;
    std::vector<std::string> exclude;
    std::string baseline;
    std::vector<std::string> require_checked;
    /// Nothing stands for "off".
    std::map<std::string, std::optional<Level>, std::less<>> rule_levels;
    std::vector<ScopeEntry> scopes;
    std::vector<ConfiguredSchedule> schedules;
    std::vector<IgnoreEntry> ignores;
};

/// Throws a `UsageError` that names `path`, the line and the nearest valid name.
Configuration parse_configuration(std::string_view text, std::string_view path);

}  // namespace loadlint
