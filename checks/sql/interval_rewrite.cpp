#include "checks/sql/interval_rewrite.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/text.h"

namespace loadlint::checks {
namespace {

struct IntervalUnit {
    std::string_view name;
    std::string_view function;
    std::int64_t factor = 1;
};

constexpr IntervalUnit interval_units[] = {
    {"SECOND", "ADD_SECONDS"}, {"MINUTE", "ADD_SECONDS", 60}, {"HOUR", "ADD_SECONDS", 3600}, {"DAY", "ADD_DAYS"},
    {"WEEK", "ADD_DAYS", 7},   {"MONTH", "ADD_MONTHS"},       {"YEAR", "ADD_YEARS"},
};

/// Not a number, another interval, or a difference, to all of which other databases can add an interval too.
bool may_be_moment(const Expr& value) {
    const TypeFamily family = value.value_type != nullptr ? value.value_type->family : TypeFamily::unknown;
    if (DataType{family}.is_numeric()) return false;
    if (value.kind == ExprKind::binary)
        return value.operands.back()->kind == ExprKind::opaque && may_be_moment(*value.operands[0]);
    return value.kind != ExprKind::opaque && value.kind != ExprKind::number && value.kind != ExprKind::unary;
}

}  // namespace

std::optional<Fix> interval_as_call(const Expr& interval, std::string_view text) {
    const Expr& sum = *interval.parent;
    if (sum.kind != ExprKind::binary || sum.operands[1] != &interval) return std::nullopt;
    const Expr& moment = *sum.operands[0];
    if (!may_be_moment(moment)) return std::nullopt;
    const std::string_view sign = trim(Span{moment.span.end, interval.span.begin}.in(text));
    if (sign != "+" && sign != "-") return std::nullopt;

    std::string plain = upper(interval.span.in(text));
    std::ranges::replace(plain, '\'', ' ');
    const std::vector<std::string_view> words = words_of(plain);
    if (words.size() != 3) return std::nullopt;
    constexpr std::size_t most_digits = 9;
    const std::optional<std::int64_t> count = words[1].size() > most_digits ? std::nullopt : parse_integer(words[1]);
    const std::string_view name = words[2].substr(0, words[2].size() - (words[2].ends_with('S') ? 1 : 0));
    const auto* unit = std::ranges::find(interval_units, name, &IntervalUnit::name);
    if (!count || unit == std::end(interval_units)) return std::nullopt;

    const std::int64_t amount = *count * unit->factor * (sign == "-" ? -1 : 1);
    // In `RETURN:day`, the function's name would become part of the keyword.
    const bool follows_word = moment.span.begin > 0 && is_letter(text[moment.span.begin - 1]);
    return Fix{fmt::format("write {}(..., {})", unit->function, amount),
               true,
               {{{moment.span.begin, moment.span.begin}, fmt::format("{}{}(", follows_word ? " " : "", unit->function)},
                {{moment.span.end, interval.span.end}, fmt::format(", {})", amount)}}};
}

}  // namespace loadlint::checks
