#include "analysis/variables/sql_fragment.h"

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

SqlFragment SqlFragment::made_of(ParameterSet parameters) {
    SqlFragment fragment;
    for (const Quoting start : all_quotings) fragment.readings_[place_of(start)] = {bit_of(start), parameters};
    return fragment;
}

SqlFragment SqlFragment::followed_by(const SqlFragment& next) const {
    SqlFragment joined;
    for (const Quoting start : all_quotings) {
        const Reading& first = readings_[place_of(start)];
        Reading& both = joined.readings_[place_of(start)] = {0, first.raw, first.escaped_in_vain};
        // Where paths differ in their quoting, an escape that fits one of them gets the benefit of the doubt.
        ParameterSet always_in_vain = first.endings == 0 ? 0 : ~ParameterSet{0};
        for (const Quoting middle : all_quotings) {
            if ((first.endings & bit_of(middle)) == 0) continue;
            const Reading& second = next.readings_[place_of(middle)];
            both.endings |= second.endings;
            both.raw |= second.raw;
            always_in_vain &= second.escaped_in_vain;
        }
        both.escaped_in_vain |= always_in_vain;
    }
    return joined;
}

SqlFragment SqlFragment::escaped_for(Quoting quoting) const {
    SqlFragment escaped;
    for (const Quoting start : all_quotings) {
        const Reading& reading = readings_[place_of(start)];
        escaped.readings_[place_of(start)] = start == quoting
                                                 ? Reading{bit_of(start)}
                                                 : Reading{reading.endings, 0, reading.raw | reading.escaped_in_vain};
    }
    return escaped;
}

SqlFragment SqlFragment::without(ParameterSet parameters) const {
    SqlFragment rest = *this;
    for (Reading& reading : rest.readings_) {
        reading.raw &= ~parameters;
        reading.escaped_in_vain &= ~parameters;
    }
    return rest;
}

SqlFragment& SqlFragment::operator|=(const SqlFragment& other) {
    for (std::size_t start = 0; start < readings_.size(); ++start) {
        readings_[start].endings |= other.readings_[start].endings;
        readings_[start].raw |= other.readings_[start].raw;
        readings_[start].escaped_in_vain |= other.readings_[start].escaped_in_vain;
    }
    return *this;
}

}  // namespace loadlint
