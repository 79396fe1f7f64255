#include "checks/semantics/constants.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include "source/text.h"

namespace loadlint::checks {
namespace {

bool is_date(std::int64_t year, std::int64_t month, std::int64_t day) {
    // HANA counts by the Julian calendar before 1582, which has more leap days.
    const int leap_alike = year < 1582 ? (year % 4 == 0 ? 2000 : 2001) : static_cast<int>(year);
    return month >= 1 && month <= 12 && day <= 31 &&
           std::chrono::year_month_day(std::chrono::year(leap_alike), std::chrono::month(static_cast<unsigned>(month)),
                                       std::chrono::day(static_cast<unsigned>(day)))
               .ok();
}

/// Whether `text` starts like a date in numbers, and is none in any order of year, month and day.
bool is_impossible_date(std::string_view text) {
    const auto number = [&](std::size_t at, std::size_t size) {
        return parse_integer(text.substr(at, size)).value_or(-1);
    };
    const auto is_either = [](std::int64_t year, std::int64_t a, std::int64_t b) {
        return a <= 0 || b <= 0 || is_date(year, a, b) || is_date(year, b, a);
    };
    if (text.size() == 8 && std::ranges::all_of(text, is_digit))
        return !is_either(number(0, 4), number(4, 2), number(6, 2)) &&
               !is_either(number(4, 4), number(0, 2), number(2, 2));
    const bool is_parted =
        text.size() >= 10 && number(0, 4) >= 0 && contains("-/.", text.substr(4, 1)) && text[7] == text[4];
    return is_parted && !is_either(number(0, 4), number(5, 2), number(8, 2));
}

}  // namespace

bool cannot_convert(std::string_view text, const DataType& type) {
    text = trim(text);
    // Blanks may be an empty value, and a `$` or a brace marks a placeholder that some tool fills in.
    if (text.empty() || text.find_first_of("${[<%&?@#") != std::string_view::npos) return false;
    const bool has_digit = std::ranges::any_of(text, is_digit);
    switch (type.family) {
        case TypeFamily::integer:
        case TypeFamily::decimal:
        case TypeFamily::floating:
            return std::ranges::any_of(text, [&](char c) { return is_letter(c) && !(has_digit && upper(c) == 'E'); });
        case TypeFamily::date:
        case TypeFamily::timestamp: return !has_digit || is_impossible_date(text);
        case TypeFamily::time: return !has_digit;
        default: return false;
    }
}

bool overflows(std::string_view digits, bool is_negative, const DataType& type) {
    if (digits.find_first_not_of("0123456789.") != std::string_view::npos) return false;
    std::string_view whole = digits.substr(0, digits.find('.'));
    whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
    if (type.name == SqlType::decimal) return type.size && whole.size() + type.scale.value_or(0) > *type.size;
    if (type.family != TypeFamily::integer || whole.empty()) return false;
    const std::int64_t size = parse_integer(whole).value_or(std::numeric_limits<std::int64_t>::max());
    switch (type.name) {
        case SqlType::tinyint: return is_negative || size > 255;
        case SqlType::smallint: return size > (is_negative ? 32'768 : 32'767);
        case SqlType::integer: return size > (is_negative ? 2'147'483'648 : 2'147'483'647);
        case SqlType::bigint: return whole.size() > 19;
        default: return false;
    }
}

}  // namespace loadlint::checks
