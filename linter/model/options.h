#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint {

/// One key of loadlint.toml. The parser and the JSON Schema are both made from these.
struct ConfigurationKey {
    enum class Type : std::uint8_t {
        text,
        /// One of `choices`.
        choice,
        /// A regular expression, in RE2's syntax.
        regex,
        rule,
        /// A list of the one member.
        list,
        /// Has the `members` as its keys.
        table,
        /// A table with keys of the user's own. With a member, each key is a rule and each value is like that member.
        map,
        /// `[[name]]`: any number of tables.
        tables,
    };

    std::string_view name;
    Type type = Type::text;
    std::string_view description;
    std::span<const ConfigurationKey> members;
    /// Separated by blanks.
    std::string_view choices;
    bool is_required = false;
};

/// What the user wrote into one table of a rule's options. The values have been checked against their types.
struct OptionTable {
    std::map<std::string, std::string> values;

    /// Empty if it is not given.
    std::string_view operator[](std::string_view key) const {
        const auto found = values.find(std::string(key));
        return found == values.end() ? std::string_view{} : found->second;
    }
};

}  // namespace loadlint
