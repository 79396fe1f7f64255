#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace loadlint {

/// The quotes that are open at some point of SQL text.
enum class Quoting : std::uint8_t { bare, single_quotes, double_quotes };

/// One bit for each parameter that is followed.
using ParameterSet = std::uint64_t;

/// What is known of a string that may become part of SQL text, for each quoting in which it may start.
/// As constructed, it is a string that no path gives a value.
class SqlFragment {
public:
    struct Reading {
        /// One bit for each quoting in which it may end.
        std::uint8_t endings = 0;
        ParameterSet raw = 0;
        /// Escaped for other quotes than those that it stands in.
        ParameterSet escaped_in_vain = 0;

        friend bool operator==(const Reading&, const Reading&) = default;
    };

    static SqlFragment literal(std::string_view text);
    /// Leaves the quoting as it is. With no parameters it is harmless.
    static SqlFragment made_of(ParameterSet parameters);

    SqlFragment followed_by(const SqlFragment& next) const;
    SqlFragment escaped_for(Quoting quoting) const;
    SqlFragment without(ParameterSet parameters) const;
    /// It is this or the other.
    SqlFragment& operator|=(const SqlFragment& other);

    const Reading& as_statement() const { return readings_[0]; }

    friend bool operator==(const SqlFragment&, const SqlFragment&) = default;

private:
    /// By `Quoting`.
    std::array<Reading, 3> readings_;
};

}  // namespace loadlint
