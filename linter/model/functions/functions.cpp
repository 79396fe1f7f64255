#include "model/functions/functions.h"

#include <absl/container/flat_hash_map.h>

#include "source/hash.h"

namespace loadlint {
namespace {

namespace definitions {

using enum BuiltIn;
using enum FunctionGroup;
using enum FunctionKind;
using enum NullHandling;
using enum ResultRule;
using enum SqlType;
using enum TextRole;
using enum TimeRole;

/// Keywords stand between the arguments, or no manual gives their number.
constexpr struct Uncounted {
} uncounted;

constexpr void set(BuiltInFunction& function, Uncounted /*trait*/) {
    function.least_arguments = 0;
    function.most_arguments = BuiltInFunction::any_number;
}
constexpr void set(BuiltInFunction& function, FunctionKind kind) {
    function.kind = kind;
    function.nulls = null_varies;
}
constexpr void set(BuiltInFunction& function, ResultRule rule) {
    function.result = rule;
}
constexpr void set(BuiltInFunction& function, SqlType type) {
    function.result = fixed;
    function.fixed_type = type;
}
constexpr void set(BuiltInFunction& function, NullHandling nulls) {
    function.nulls = nulls;
}
constexpr void set(BuiltInFunction& function, BuiltIn effect) {
    function.effect = effect;
}
constexpr void set(BuiltInFunction& function, TimeRole role) {
    function.time_role = role;
    if (is_clock(role)) function.effect = clock;
}
constexpr void set(BuiltInFunction& function, TextRole role) {
    function.text_role = role;
}
constexpr void set(BuiltInFunction& function, FunctionGroup group) {
    function.group = group;
}

template <class... Traits>
constexpr BuiltInFunction function(std::string_view name, std::string_view parameters, Traits... traits) {
    std::uint8_t count = parameters.empty() ? 0 : 1;
    std::uint8_t optional = 0;
    for (const char c : parameters) {
        if (c == ',') ++count;
        if (c == '?') ++optional;
    }
    BuiltInFunction result{.name = name,
                           .parameters = parameters,
                           .least_arguments = static_cast<std::uint8_t>(count - optional),
                           .most_arguments = parameters.ends_with("...") ? BuiltInFunction::any_number : count};
    (set(result, traits), ...);
    return result;
}

constexpr BuiltInFunction hana[] = {
#define FUNCTION(...) function(__VA_ARGS__),
#include "model/functions/hana.def"
#undef FUNCTION
};

constexpr BuiltInFunction data_services[] = {
#define FUNCTION(...) function(__VA_ARGS__, uncounted),
#include "model/functions/data_services.def"
#undef FUNCTION
};

}  // namespace definitions

using FunctionsByName = absl::flat_hash_map<std::string_view, const BuiltInFunction*, TextHash>;

FunctionsByName by_name(std::span<const BuiltInFunction> functions) {
    FunctionsByName table(functions.size());
    for (const BuiltInFunction& function : functions) table.emplace(function.name, &function);
    return table;
}

}  // namespace

std::span<const BuiltInFunction> built_in_functions(Language language) {
    if (language == Language::data_services) return definitions::data_services;
    return definitions::hana;
}

const BuiltInFunction* find_built_in(std::string_view name, Language language) {
    static const FunctionsByName hana = by_name(definitions::hana);
    static const FunctionsByName data_services = by_name(definitions::data_services);
    const FunctionsByName& table = language == Language::data_services ? data_services : hana;
    const auto found = table.find(name);
    return found != table.end() ? found->second : nullptr;
}

bool is_method(const Expr& call) {
    const bool has_receiver = !call.operands.empty() && call.operands[0]->span.begin <= call.name.span().begin &&
                              !call.span.empty() && call.span.contains(call.operands[0]->span) &&
                              call.operands[0]->span != call.span;
    return has_receiver || (call.name.parts.size() > 1 && call.name.last().starts_with("ST_"));
}

bool is_call_statement(const Expr& expr) {
    const Call* statement = expr.statement != nullptr ? expr.statement->as<Call>() : nullptr;
    return statement != nullptr && statement->call == &expr;
}

const BuiltInFunction* called_built_in(const Expr& expr, Language language) {
    if (expr.kind != ExprKind::call || expr.name.parts.size() != 1 || expr.object != nullptr || is_method(expr))
        return nullptr;
    // No built-in function of HANA stands as a statement, but a procedure may well be named LOG.
    if (language != Language::data_services && is_call_statement(expr)) return nullptr;
    return find_built_in(expr.name.last(), language);
}

const BuiltInFunction* called_built_in(const Expr& expr) {
    const BuiltInFunction* function = called_built_in(expr, Language::sqlscript);
    return function != nullptr ? function : called_built_in(expr, Language::data_services);
}

bool is_aggregate(std::string_view name) {
    const BuiltInFunction* function = find_built_in(name);
    return function != nullptr && function->kind == FunctionKind::aggregate;
}

bool folds_rows(const Expr& expr) {
    const BuiltInFunction* function = called_built_in(expr);
    return function != nullptr && function->kind == FunctionKind::aggregate && !expr.has_over;
}

bool calls_one_of(const Expr& expr, FunctionGroup group) {
    const BuiltInFunction* function = called_built_in(expr);
    return function != nullptr && function->group == group;
}

TextRole text_role_of(const Expr& expr) {
    const BuiltInFunction* function = called_built_in(expr);
    return function != nullptr && !expr.operands.empty() ? function->text_role : TextRole::drops_text;
}

TimeRole time_role_of(const Expr& expr) {
    if (expr.kind != ExprKind::call) return TimeRole::other;
    const BuiltInFunction* function = called_built_in(expr);
    if (function == nullptr) return TimeRole::user_function;
    const TimeRole role = function->time_role;
    if (is_clock(role)) return role;
    const std::size_t needed = role == TimeRole::difference || role == TimeRole::add_seconds ? 2 : 1;
    return expr.operands.size() < needed ? TimeRole::other : role;
}

}  // namespace loadlint
