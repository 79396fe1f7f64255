#include "analysis/loops/terms.h"

#include <fmt/format.h>

#include "analysis/effects/direct_effects.h"
#include "analysis/flow/built_ins.h"
#include "model/functions/functions.h"
#include "model/syntax/walk.h"
#include "source/text.h"

namespace loadlint::loops {
namespace {

/// Strings are numbered from here, far apart, and integers from here up are not followed.
constexpr std::int64_t first_string = std::int64_t{1} << 60;

Slope sign_of(const Expr& expr) {
    if (expr.op == Operator::negate) return Slope::falls * sign_of(*expr.operands[0]);
    if (expr.kind != ExprKind::number || expr.text.find_first_of("123456789") == std::string_view::npos)
        return Slope::unknown;
    return expr.text.starts_with('-') ? Slope::falls : Slope::rises;
}

bool adds_time(const Expr& expr) {
    return expr.operands.size() == 2 && calls_one_of(expr, FunctionGroup::adds_time);
}

/// How the value of `expr` follows one of its operands.
Slope slope_of_operand(const Expr& expr, std::size_t place) {
    const bool is_first = place == 0;
    switch (expr.op) {
        case Operator::add: return Slope::rises;
        case Operator::subtract: return is_first ? Slope::rises : Slope::falls;
        case Operator::negate: return Slope::falls;
        case Operator::multiply: return expr.operands.size() == 2 ? sign_of(*expr.operands[1 - place]) : Slope::unknown;
        case Operator::divide: return is_first ? sign_of(*expr.operands[1]) : Slope::unknown;
        default: break;
    }
    if (adds_time(expr)) return Slope::rises;
    if (place < 2 && time_role_of(expr) == TimeRole::difference) return is_first ? Slope::falls : Slope::rises;
    return Slope::unknown;
}

/// The `x` of `n = n + x`, `n = x * n`, `n = ADD_DAYS(n, x)` and their like, or null.
const Expr* change_in(const Definition& definition) {
    if (definition.kind != DefinitionKind::value || definition.value->operands.size() != 2) return nullptr;
    const Expr& value = *definition.value;
    const auto is_itself = [&](const Expr* part) {
        return is_whole_variable(*part) && part->variable == definition.variable;
    };
    const bool commutes = value.op == Operator::add || value.op == Operator::multiply;
    if (commutes && is_itself(value.operands[1])) return value.operands[0];
    const bool is_change = commutes || value.op == Operator::subtract || adds_time(value);
    return is_change && is_itself(value.operands[0]) ? value.operands[1] : nullptr;
}

/// How a value follows the present moment. Today's date picks a day's work, and is no measure of age.
Slope slope_in_time(const Expr& expr) {
    if (expr.kind == ExprKind::call && is_clock(time_role_of(expr))) {
        return expr.name.last().ends_with("TIME") || expr.name.last().ends_with("DATE") ? Slope::unknown : Slope::rises;
    }
    for (std::size_t place = 0; place < expr.operands.size(); ++place) {
        const Slope slope = slope_in_time(*expr.operands[place]);
        if (slope != Slope::unknown) return slope * slope_of_operand(expr, place);
    }
    return Slope::unknown;
}

/// As in `WHERE started > ADD_SECONDS(NOW(), -600)`.
bool keeps_only_young_rows(const Select& select) {
    bool found = false;
    for_each_conjunct(select.where, [&](const Expr& part) {
        if (!is_comparison(part.op)) return;
        const Orderings orderings = orderings_of(part.op);
        // `valid_to > NOW()` measures no age, and may hold until the year 9999.
        const bool is_age = !part.operands[0]->operands.empty() || !part.operands[1]->operands.empty();
        if (orderings == mirrored(orderings) || !is_age) return;
        const std::size_t lesser = (orderings & is_less) != 0 ? 0 : 1;
        found |= slope_in_time(*part.operands[lesser]) == Slope::rises ||
                 slope_in_time(*part.operands[1 - lesser]) == Slope::falls;
    });
    return found;
}

/// `value` is an item of `query`, or the subquery or EXISTS that holds it.
bool ages_out(const Expr* value, const Query* query) {
    const Select* select = value != nullptr && query != nullptr ? query->only_select() : nullptr;
    if (select == nullptr || select->items.empty() || value->is_negated) return false;
    const Expr* item = value->kind == ExprKind::subquery ? select->items[0].value : value;
    return (value->kind == ExprKind::exists || item->calls("COUNT")) && keeps_only_young_rows(*select);
}

}  // namespace

std::string squeezed(std::string_view code) {
    std::string result;
    bool is_quoted = false;
    for (const char c : code) {
        is_quoted = is_quoted != (c == '\'');
        if (is_quoted || (!is_blank(c) && c != ':')) result += is_quoted ? c : upper(c);
    }
    return result;
}

TermWriter::TermWriter(const Routine& routine, const FileModel& file, LoopSketch& sketch)
    : routine_(routine), file_(file), sketch_(sketch) {
    sketch_.variables = {{"the clock"}};
}

VariableId TermWriter::variable(const Variable& variable) {
    const VariableId id = variables_.id_of(&variable);
    if (id == sketch_.variables.size()) {
        sketch_.variables.push_back(
            {std::string(variable.name.text), variable.name.span, variable.kind == VariableKind::global});
    }
    return id;
}

TermId TermWriter::add(Term term) {
    sketch_.terms.push_back(std::move(term));
    return static_cast<TermId>(sketch_.terms.size() - 1);
}

TestId TermWriter::add(Test test) {
    sketch_.tests.push_back(std::move(test));
    return static_cast<TestId>(sketch_.tests.size() - 1);
}

TermId TermWriter::constant(std::int64_t value) {
    const auto [entry, is_new] = term_ids_.try_emplace(fmt::format("={}", value));
    return is_new ? entry->second = add(Term{.constant = value}) : entry->second;
}

std::optional<std::int64_t> TermWriter::constant_of(const Expr& expr) {
    if (expr.kind == ExprKind::boolean) return expr.text == "TRUE" ? 1 : 0;
    if (expr.op == Operator::negate) {
        const std::optional<std::int64_t> value = constant_of(*expr.operands[0]);
        return value ? std::optional(-*value) : std::nullopt;
    }
    if (expr.kind != ExprKind::number && expr.kind != ExprKind::string) return std::nullopt;
    const std::optional<std::int64_t> value = parse_integer(expr.text);
    if (value && -first_string < *value && *value < first_string) return value;
    if (expr.kind == ExprKind::number) return std::nullopt;
    return first_string + 4 * std::int64_t{strings_.id_of(expr.text)};
}

TermId TermWriter::term(const Expr& expr) {
    if (const std::optional<std::int64_t> value = constant_of(expr)) return constant(*value);
    Term made{.is_null = expr.kind == ExprKind::null,
              .is_row_count = is_row_count(expr),
              .ages_out = ages_out(&expr, expr.query),
              .variable = is_whole_variable(expr) ? variable(*expr.variable) : none};
    Ingredients rest;
    add_inputs(expr, Slope::rises, made, rest);
    add_inputs(rest, made);

    std::string key = made.variable == none ? squeezed(expr.span.in(file_.text)) : "";
    for (const Input& input : made.inputs) key += fmt::format(" {}", input.variable);
    const auto [entry, is_new] = term_ids_.try_emplace(std::move(key));
    return is_new ? entry->second = add(std::move(made)) : entry->second;
}

TermId TermWriter::term(const Ingredients& ingredients) {
    Term made;
    add_inputs(ingredients, made);
    return add(std::move(made));
}

Store TermWriter::store(StepId step, const Definition& definition) {
    Store made{step, variable(*definition.variable), value_of(definition)};
    const Expr* change = change_in(definition);
    if (change == nullptr) return made;
    const Operator op = definition.value->op;
    const std::optional<std::int64_t> number = change->kind == ExprKind::number ? constant_of(*change) : std::nullopt;
    if (op == Operator::multiply) {
        made.scales = change->kind == ExprKind::number;
        if (number == 1) made.stride = 0;
        return made;
    }
    made.direction = op == Operator::subtract ? Slope::falls * sign_of(*change) : sign_of(*change);
    if (number && !adds_time(*definition.value)) made.stride = op == Operator::subtract ? -*number : *number;
    return made;
}

TermId TermWriter::value_of(const Definition& definition) {
    if (definition.kind == DefinitionKind::value) return term(*definition.value);
    if (definition.kind == DefinitionKind::unset) return add(Term{.is_null = true});
    Ingredients ingredients;
    ingredients.add(definition, routine_);
    Term made{.ages_out = ages_out(definition.value, definition.query),
              .influences = {.unnamed_data = definition.kind == DefinitionKind::dynamic}};
    if (definition.kind == DefinitionKind::part) made.inputs.push_back({variable(*definition.variable)});
    add_inputs(ingredients, made);
    return add(std::move(made));
}

/// Follows `expr` as far as slopes are known, and leaves what is below that in `rest`.
void TermWriter::add_inputs(const Expr& expr, Slope slope, Term& term, Ingredients& rest) {
    if (is_whole_variable(expr)) return term.inputs.push_back({variable(*expr.variable), slope});
    if (influences_of(expr, routine_.language).clock) {
        // The time of day starts again at midnight.
        return term.inputs.push_back({the_clock, expr.name.last().ends_with("TIME") ? Slope::unknown : slope});
    }
    const bool is_arithmetic =
        !expr.operands.empty() && (slope_of_operand(expr, 0) != Slope::unknown || expr.op == Operator::multiply);
    if (!is_arithmetic) return rest.add(&expr);
    for (std::size_t place = 0; place < expr.operands.size(); ++place) {
        add_inputs(*expr.operands[place], slope * slope_of_operand(expr, place), term, rest);
    }
}

void TermWriter::add_inputs(const Ingredients& ingredients, Term& term) {
    DirectEffects direct(routine_, file_.id);
    for (const TableRef* table : ingredients.tables) direct.add_read(table->name);
    for (const Expr* expr : ingredients.expressions) {
        direct.add(*expr);
        term.influences |= influences_of(*expr, routine_.language);
        if (expr->variable != nullptr) term.inputs.push_back({variable(*expr->variable)});
    }
    term.effects = std::move(direct.effects);
}

TestId TermWriter::test(TermId value, Span span) {
    return add(Test{.span = span, .left = value, .right = constant(0), .orderings = is_less | is_greater});
}

TestId TermWriter::test(const Expr& condition) {
    const TestId positive = positive_test(condition);
    const bool is_split = condition.kind == ExprKind::is_null || sketch_.tests[positive].kind != TestKind::comparison;
    return condition.is_negated && is_split ? add(Test{TestKind::negation, condition.span, {positive}}) : positive;
}

/// Without the NOT of NOT IN, NOT BETWEEN and IS NOT NULL, unless the whole condition becomes one term.
TestId TermWriter::positive_test(const Expr& condition) {
    const List<const Expr*> operands = condition.operands;
    const Span span = condition.span;
    if (is_comparison(condition.op)) return comparison(*operands[0], orderings_of(condition.op), *operands[1], span);
    if (condition.kind == ExprKind::is_null) return add(Test{TestKind::is_null, span, {}, term(*operands[0])});

    Test compound{condition.op == Operator::logical_and ? TestKind::all : TestKind::any, span};
    if (condition.op == Operator::logical_not) compound.kind = TestKind::negation;
    if (condition.op == Operator::logical_and || condition.op == Operator::logical_or ||
        condition.op == Operator::logical_not) {
        for (const Expr* part : operands) compound.parts.push_back(test(*part));
    } else if (condition.kind == ExprKind::between) {
        compound.kind = TestKind::all;
        compound.parts = {comparison(*operands[0], is_greater | is_equal, *operands[1], span),
                          comparison(*operands[0], is_less | is_equal, *operands[2], span)};
    } else if (condition.kind == ExprKind::in && operands.size() > 1 && operands[1]->query == nullptr) {
        for (const Expr* value : operands.subspan(1))
            compound.parts.push_back(comparison(*operands[0], is_equal, *value, span));
    } else {
        return test(term(condition), span);
    }
    return add(std::move(compound));
}

TestId TermWriter::comparison(const Expr& left, Orderings orderings, const Expr& right, Span span) {
    Test made{.span = span, .left = term(left), .right = term(right), .orderings = orderings};
    const auto is_string = [&](TermId side) { return sketch_.terms[side].constant.value_or(0) >= first_string; };
    if (orderings != mirrored(orderings) && (is_string(made.left) || is_string(made.right))) {
        // The numbers of strings have no order.
        Ingredients sides;
        sides.add(&left);
        sides.add(&right);
        return test(term(sides), span);
    }
    if (right.kind == ExprKind::boolean && right.text == "TRUE") {
        made.right = constant(0);
        made.orderings ^= any_ordering;
    }
    return add(std::move(made));
}

}  // namespace loadlint::loops
