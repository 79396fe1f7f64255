#include <fmt/format.h>

#include <span>

#include "analysis/schedules/cron.h"
#include "source/text.h"

namespace loadlint {
namespace {

struct FieldRange {
    std::string_view name;
    int least;
    int most;
};

constexpr FieldRange field_ranges[] = {{"year", 1000, 9999}, {"month", 1, 12},  {"day", 1, 31},   {"weekday", 1, 7},
                                       {"hour", 0, 23},      {"minute", 0, 59}, {"second", 0, 59}};
constexpr CronField five_field_order[] = {CronField::minute, CronField::hour, CronField::day, CronField::month,
                                          CronField::weekday};
constexpr CronField hana_field_order[] = {CronField::year, CronField::month,  CronField::day,   CronField::weekday,
                                          CronField::hour, CronField::minute, CronField::second};

/// Counts from 1.
std::optional<int> place_among(std::string_view word, std::string_view names) {
    const std::size_t at = word.size() == 3 ? names.find(upper(word)) : std::string_view::npos;
    return at == std::string_view::npos ? std::nullopt : std::optional(static_cast<int>(at / 4 + 1));
}

/// Reads one field into the cron. Throws `CronFault`.
class CronFieldParser {
public:
    CronFieldParser(std::string_view text, CronField field, Cron& cron)
        : text_(text), field_(field), cron_(cron), range_(field_ranges[static_cast<std::size_t>(field)]) {
        if (field == CronField::weekday && !is_hana()) range_ = {"weekday", 0, 6};
    }

    void parse(std::string_view written) {
        Cron::Field& field = cron_[field_];
        field = {.span = Span::of(written, text_), .is_wildcard = is_one_of(written, {"*", "*/1"})};
        if (written == "?" && !is_hana() && (field_ == CronField::day || field_ == CronField::weekday)) {
            field.is_wildcard = true;
            written = "*";
        }
        if (field.is_wildcard && field_ == CronField::year) return;
        for (const std::string_view term : split(written, ',')) {
            if (term.empty()) fail(written, fmt::format("the {} list `{}` has an empty item", range_.name, written));
            parse_term(term);
        }
    }

private:
    bool is_hana() const { return cron_.dialect == CronDialect::hana; }

    void parse_term(std::string_view term) {
        if (is_hana() && parse_counted_day(term)) return;
        const std::size_t slash = term.find('/');
        const std::string_view range = term.substr(0, slash);
        const int step = slash == std::string_view::npos ? 1 : step_in(term, term.substr(slash + 1));
        if (range == "*") return admit(range_.least, range_.most, step);

        const char mark = is_hana() ? ':' : '-';
        if (const std::size_t wrong = range.find(is_hana() ? '-' : ':', 1); wrong != std::string_view::npos) {
            fail(term, fmt::format("the {} range `{}` must be written `{}{}{}`", range_.name, range,
                                   range.substr(0, wrong), mark, range.substr(wrong + 1)));
        }
        const std::size_t middle = range.find(mark, 1);
        const int first = value_of(range.substr(0, middle));
        if (middle == std::string_view::npos) {
            return admit(first, slash == std::string_view::npos ? first : std::max(first, range_.most), step);
        }
        int last = value_of(range.substr(middle + 1));
        if (field_ == CronField::weekday && last == 0 && first > 0) last = 7;
        if (last < first) fail(term, fmt::format("the {} range `{}` runs backwards", range_.name, range), true);
        // SAP's page also reads 1:10/3 as 3, 6, 9. The gaps within the range are the same either way.
        admit(first, last, step);
    }

    /// HANA's `2.mon`, `-1.sun`, and `-1` for the last day of the month.
    bool parse_counted_day(std::string_view term) {
        if (const auto back = parse_integer(term); field_ == CronField::day && back && *back < 0 && *back >= -31) {
            cron_.days_from_end.set(static_cast<std::size_t>(-*back));
            return true;
        }
        const std::size_t dot = term.find('.');
        if (field_ != CronField::weekday || dot == std::string_view::npos) return false;
        const auto count = parse_integer(term.substr(0, dot));
        if (!count || *count < -5 || *count > 5) {
            fail(term, fmt::format("the count in the weekday `{}` must be from -5 to 5", term));
        }
        if (const auto week = parse_integer(term.substr(dot + 1)); week && *week >= 1 && *week <= 53) {
            fail(term,
                 fmt::format("SAP's manual has the form `{}`, but its examples do not settle which day is meant", term),
                 true);
        }
        const int weekday = value_of(term.substr(dot + 1));
        if (*count == 0) admit(weekday, weekday, 1);
        if (*count != 0) cron_.nth_weekdays.emplace_back(static_cast<int>(*count), weekday);
        return true;
    }

    int step_in(std::string_view term, std::string_view written) const {
        const auto step = parse_integer(written);
        if (!step || *step < 1)
            fail(term, fmt::format("the step in the {} `{}` must be a number above 0", range_.name, term));
        return static_cast<int>(std::min<std::int64_t>(*step, 10000));
    }

    int value_of(std::string_view word) const {
        if (field_ == CronField::weekday) {
            const auto named = place_among(word, "MON TUE WED THU FRI SAT SUN");
            if (is_hana() && !named) fail(word, fmt::format("the weekday `{}` is not one of mon to sun", word));
            if (named) return is_hana() ? *named : *named % 7;
            if (word == "7") return 7;
        }
        if (field_ == CronField::month && !is_hana()) {
            if (const auto named = place_among(word, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")) return *named;
        }
        const auto value = parse_integer(word);
        if (!value) {
            const bool is_quartz = !is_hana() && (contains(word, "#") || word.ends_with('L') || word.ends_with('W'));
            fail(word, fmt::format("the {} `{}` is not a number", range_.name, word), is_quartz);
        }
        if (*value < range_.least || *value > range_.most) {
            fail(word, fmt::format("the {} {} is outside {} to {}", range_.name, word, range_.least, range_.most));
        }
        return static_cast<int>(*value);
    }

    void admit(int first, int last, int step) {
        for (int value = first; value <= last; value += step) {
            if (field_ == CronField::year) {
                cron_.years.push_back(value);
            } else {
                cron_[field_].values.set(field_ == CronField::weekday && value == 0 ? 7 : value);
            }
        }
    }

    [[noreturn]] void fail(std::string_view part, std::string message, bool is_undocumented = false) const {
        throw CronFault{Span::of(part, text_), std::move(message), is_undocumented};
    }

    std::string_view text_;
    CronField field_;
    Cron& cron_;
    FieldRange range_;
};

}  // namespace

std::variant<Cron, CronFault> parse_cron(std::string_view text, CronDialect dialect) {
    // Far above a cron that lists every value; it bounds the work on lists of year ranges.
    constexpr std::size_t longest_cron = 2000;
    const Span whole = Span::between(0, text.size());
    if (text.size() > longest_cron)
        return CronFault{whole, fmt::format("it is longer than {} characters", longest_cron)};

    const bool is_hana = dialect == CronDialect::hana;
    const auto order =
        is_hana ? std::span<const CronField>(hana_field_order) : std::span<const CronField>(five_field_order);
    const std::vector<std::string_view> words = words_of(text);
    if (words.size() != order.size()) {
        return CronFault{whole, fmt::format("it has {}, not {}", counted(words.size(), "field"),
                                            is_hana ? "7 (year, month, day, weekday, hour, minute, second)"
                                                    : "5 (minute, hour, day, month, weekday)")};
    }
    Cron cron{.dialect = dialect};
    cron[CronField::second] = {.values = 1, .is_wildcard = false};
    try {
        for (std::size_t i = 0; i < words.size(); ++i) CronFieldParser(text, order[i], cron).parse(words[i]);
    } catch (const CronFault& fault) {
        return fault;
    }
    std::ranges::sort(cron.years);
    cron.years.erase(std::unique(cron.years.begin(), cron.years.end()), cron.years.end());
    return cron;
}

}  // namespace loadlint
