#include "analysis/variables/sql_fragment.h"

#include <utility>

namespace loadlint {
namespace {

constexpr Quoting all_quotings[] = {Quoting::bare, Quoting::single_quotes, Quoting::double_quotes};

constexpr std::size_t place_of(Quoting quoting) {
    return static_cast<std::size_t>(quoting);
}
constexpr std::uint8_t bit_of(Quoting quoting) {
    return static_cast<std::uint8_t>(1U << place_of(quoting));
}

Quoting quoting_after(Quoting quoting, std::string_view text) {
    for (const char c : text) {
        if (c != '\'' && c != '"') continue;
        const Quoting kind = c == '"' ? Quoting::double_quotes : Quoting::single_quotes;
        quoting = quoting == Quoting::bare ? kind : quoting == kind ? Quoting::bare : quoting;
    }
    return quoting;
}

}  // namespace

SqlFragment SqlFragment::literal(std::string_view text) {
    SqlFragment fragment;
    for (const Quoting start : all_quotings) fragment.readings_[place_of(start)] = {bit_of(quoting_after(start, text))};
    return fragment;
}

SqlFragment SqlFragment::made_of(SourceSet sources) {
    SqlFragment fragment;
    fragment.readings_ = {Reading{.endings = bit_of(Quoting::bare), .raw_bare = sources},
                          Reading{.endings = bit_of(Quoting::single_quotes), .raw_in_single_quotes = sources},
                          Reading{.endings = bit_of(Quoting::double_quotes), .raw_in_double_quotes = sources}};
    return fragment;
}

SqlFragment SqlFragment::followed_by(const SqlFragment& next) const {
    SqlFragment joined;
    for (const Quoting start : all_quotings) {
        const Reading& first = readings_[place_of(start)];
        Reading& both = joined.readings_[place_of(start)] = first;
        both.endings = 0;
        // Where paths differ in their quoting, an escape that fits one of them gets the benefit of the doubt.
        SourceSet always_in_vain = first.endings == 0 ? 0 : ~SourceSet{0};
        for (const Quoting middle : all_quotings) {
            if ((first.endings & bit_of(middle)) == 0) continue;
            Reading second = next.readings_[place_of(middle)];
            always_in_vain &= std::exchange(second.escaped_in_vain, 0);
            both |= second;
        }
        both.escaped_in_vain |= always_in_vain;
    }
    return joined;
}

SqlFragment SqlFragment::escaped_for(Quoting quoting) const {
    SqlFragment escaped;
    for (const Quoting start : all_quotings) {
        const Reading& reading = readings_[place_of(start)];
        escaped.readings_[place_of(start)] = start == quoting ? Reading{bit_of(start)} : reading.all_escaped_in_vain();
    }
    return escaped;
}

SqlFragment SqlFragment::without(SourceSet sources) const {
    SqlFragment rest = *this;
    for (Reading& reading : rest.readings_) {
        reading.raw_bare &= ~sources;
        reading.raw_in_single_quotes &= ~sources;
        reading.raw_in_double_quotes &= ~sources;
        reading.escaped_in_vain &= ~sources;
    }
    return rest;
}

SqlFragment::Reading& SqlFragment::Reading::operator|=(const Reading& other) {
    endings |= other.endings;
    raw_bare |= other.raw_bare;
    raw_in_single_quotes |= other.raw_in_single_quotes;
    raw_in_double_quotes |= other.raw_in_double_quotes;
    escaped_in_vain |= other.escaped_in_vain;
    return *this;
}

SqlFragment& SqlFragment::operator|=(const SqlFragment& other) {
    for (std::size_t start = 0; start < readings_.size(); ++start) readings_[start] |= other.readings_[start];
    return *this;
}

}  // namespace loadlint
