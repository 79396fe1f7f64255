#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include "model/syntax/routine.h"

/// What is known of the functions that HANA and Data Services provide. hana.def and data_services.def hold the facts.
namespace loadlint {

enum class FunctionKind : std::uint8_t {
    scalar,
    /// Folds the rows of a group into one value, unless it has OVER.
    aggregate,
    /// Stands only with OVER.
    window,
    /// Gives rows.
    table,
};

/// Where the type of a call comes from.
enum class ResultRule : std::uint8_t {
    unknown,
    /// `BuiltInFunction::fixed_type`.
    fixed,
    as_first,
    /// Binary if the first argument is, and otherwise text. Of unknown length.
    string_as_first,
    /// The first argument's kind of number, of unknown precision.
    number_as_first,
    /// The first argument's type, if that is a date or a timestamp.
    day_as_first,
    /// The first argument's type, if that is a timestamp.
    timestamp_as_first,
    /// What the types of all arguments have in common.
    as_all,
    /// DECIMAL, with the precision and scale in the second and third argument.
    sized_decimal,
};

enum class NullHandling : std::uint8_t {
    /// NULL in any argument gives NULL.
    propagates_null,
    /// Made to give a value although an argument is NULL.
    absorbs_null,
    /// Neither can be relied on.
    null_varies,
};

/// What a call does, apart from giving its result.
enum class BuiltIn : std::uint8_t {
    /// Not known as a built-in, so a routine of the project or one that is missing from it.
    none,
    /// The result depends on the arguments alone, and nothing that code can read is changed.
    pure,
    clock,
    sleep,
    /// Gives another result each time: random numbers, unique keys, session state.
    chance,
    /// Looks outside: `file_exists`, `sql` with a query.
    probe,
    /// Changes something outside: `exec`, `file_delete`, `sql` with anything else.
    action,
};

/// What a call does to the time zone of its arguments.
enum class TimeRole : std::uint8_t {
    /// Not a built-in that is known here: perhaps a function of the project.
    user_function,
    local_clock,
    utc_clock,
    /// From the zone in the second argument, or the server's.
    to_utc,
    /// To the zone in the second argument, or the server's.
    from_utc,
    /// The result has the zone of the first argument.
    keeps,
    /// The same, if the format in the second argument keeps the day or the hour.
    formats,
    add_seconds,
    /// The result is the first argument that is not NULL.
    picks,
    /// The result is the greatest or least of the arguments.
    picks_by_order,
    /// `MAP(subject, key, result, ..., default)`.
    maps,
    /// `decode(condition, result, ..., default)`, `ifthenelse`.
    decodes,
    /// The time between the first two arguments.
    difference,
    /// The result is no point in time. Also the role of what is no call.
    other,
};

constexpr bool is_clock(TimeRole role) {
    return role == TimeRole::local_clock || role == TimeRole::utc_clock;
}
constexpr bool is_conversion(TimeRole role) {
    return role == TimeRole::to_utc || role == TimeRole::from_utc;
}

/// Whether text in a call's arguments reaches its result, where it could be run as SQL.
enum class TextRole : std::uint8_t {
    drops_text,
    /// The result holds the first argument, or a part of it.
    passes_text,
    /// The result is the last argument, but for letter case and the characters at its ends.
    normalises_text,
    joins_text,
    escapes_single_quotes,
    escapes_double_quotes,
};

/// Functions that some rule treats alike.
enum class FunctionGroup : std::uint8_t {
    general,
    /// Moves its first argument, a time, forward by its second.
    adds_time,
    /// Numbers the rows of a partition from 1.
    ranks_rows,
    /// A bare name among its arguments may be a table, a macro or an option, and no column.
    takes_names,
    /// A plan operator of the calculation engine, which HANA Cloud lacks.
    plan_operator,
    /// Needs a full-text index, which HANA Cloud lacks.
    full_text,
};

/// A function that the product itself provides.
struct BuiltInFunction {
    static constexpr std::uint8_t any_number = std::numeric_limits<std::uint8_t>::max();

    std::string_view name;
    /// For people: "text, start, length?". A `?` marks what may be left out, and `...` what may be repeated.
    std::string_view parameters;
    /// 0 and `any_number` if the arguments are not counted.
    std::uint8_t least_arguments = 0;
    std::uint8_t most_arguments = any_number;
    FunctionKind kind = FunctionKind::scalar;
    ResultRule result = ResultRule::unknown;
    SqlType fixed_type = SqlType::unstated;
    NullHandling nulls = NullHandling::propagates_null;
    BuiltIn effect = BuiltIn::pure;
    TimeRole time_role = TimeRole::other;
    TextRole text_role = TextRole::drops_text;
    FunctionGroup group = FunctionGroup::general;

    /// Whether a call may have that many operands.
    bool accepts(std::size_t count) const {
        return count >= least_arguments && (most_arguments == any_number || count <= most_arguments);
    }
};

std::span<const BuiltInFunction> built_in_functions(Language language = Language::sqlscript);

/// Null if `name`, in upper case, is no known built-in of that language. The list is never complete.
const BuiltInFunction* find_built_in(std::string_view name, Language language = Language::sqlscript);

/// Whether `call` has a receiver, as `f(x).year`, `shape.ST_Area()` and `:rows.SEARCH(...)` do.
bool is_method(const Expr& call);
/// Whether `expr` is the whole of a statement, as the call of a procedure is.
bool is_call_statement(const Expr& expr);

/// The built-in that `expr` calls. Null for a qualified name, a method, a procedure, and a call that is bound to
/// another object. `expr` may be of any kind.
const BuiltInFunction* called_built_in(const Expr& expr, Language language);
/// For analyses that serve both languages. Where they share a name, the function's roles are the same.
const BuiltInFunction* called_built_in(const Expr& expr);

/// Whether `name`, in upper case, is an aggregate function of SQL.
bool is_aggregate(std::string_view name);
/// Whether `expr` calls an aggregate function without OVER.
bool folds_rows(const Expr& expr);
bool calls_one_of(const Expr& expr, FunctionGroup group);
TextRole text_role_of(const Expr& expr);
/// A call that gets a role has the arguments that the role speaks of.
TimeRole time_role_of(const Expr& expr);

/// A number of that family, of no stated precision.
const DataType* numeric_type(TypeFamily family);
/// A type that holds the values of both. Null if either is, or if they are of different kinds.
const DataType* common_type(const DataType* a, const DataType* b, Arena& arena);
/// The type of `call`, whose operands have their types already. Null if it is not known.
const DataType* result_type(const BuiltInFunction& function, const Expr& call, Arena& arena);

}  // namespace loadlint
