#include "readers/sdi/expressions.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/functions/functions.h"
#include "model/syntax/tree_builder.h"
#include "model/syntax/walk.h"
#include "readers/sqlscript/sql_text.h"
#include "source/text.h"

namespace loadlint::sdi {
namespace {

/// The length of the `$$NAME$$` that `text` starts with, or 0.
std::size_t placeholder_size(std::string_view text) {
    if (!text.starts_with("$$")) return 0;
    std::size_t end = 2;
    while (end < text.size() && (is_alphanumeric(text[end]) || text[end] == '_')) ++end;
    return end > 2 && text.substr(end).starts_with("$$") ? end + 2 : 0;
}

/// Spells each placeholder as SQLScript spells a variable, also one that is all of a string.
EmbeddedText with_variables(const EmbeddedText& code) {
    const std::string_view text = code.text;
    EmbeddedText result;
    const auto add = [&](std::string_view piece, std::size_t from) {
        result.map.anchor(result.text.size(), code.map.to_host(static_cast<std::uint32_t>(from)));
        result.text += piece;
    };
    char open_quote = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t quotes = text[at] == '\'' ? 1 : 0;
        const std::size_t size = open_quote == 0 ? placeholder_size(text.substr(at + quotes)) : 0;
        if (size > 0 && (quotes == 0 || text.substr(at + 1 + size).starts_with('\''))) {
            add(" ", at);
            add(":", at);
            add(fmt::format("\"{}\"", upper(text.substr(at + quotes + 2, size - 4))), at + quotes + 1);
            at += size + 2 * quotes;
            add(" ", at);
            continue;
        }
        if (text[at] == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (text[at] == '\'' || text[at] == '"')) {
            open_quote = text[at];
        }
        add(text.substr(at, 1), at);
        ++at;
    }
    return result;
}

bool has_column(const Expr* root) {
    return any_in(root, [](const Expr& expr) { return expr.kind == ExprKind::column; });
}

bool leaves_one_value(const Expr& test) {
    if (test.op == Operator::equal) return true;
    if (test.is_negated || test.operands.size() != 2) return false;
    const Expr& other = *test.operands[1];
    if (test.kind == ExprKind::like)
        return other.kind == ExprKind::string && other.text.find_first_of("%_") == std::string_view::npos;
    return test.kind == ExprKind::in && other.query == nullptr;
}

/// A value whose blanks or letter case are evened out.
bool is_tidied(const Expr& value) {
    return value.kind == ExprKind::call && value.operands.size() == 1 &&
           is_one_of(value.name.last(), {"TRIM", "LTRIM", "RTRIM", "UPPER", "LOWER"});
}

/// The catalog's name for `table` may have a namespace that `qualifier` leaves out.
bool names_table(std::string_view qualifier, std::string_view table) {
    return table.ends_with(qualifier) &&
           (table.size() == qualifier.size() || table[table.size() - qualifier.size() - 1] == ':');
}

/// A lookup's condition keeps the name that the input had when it was written, and the flow still runs.
void adopt_qualifiers(Node& node) {
    node.table_alias = node.object ? node.object.last() : "the lookup table";
    if (node.kind != NodeKind::lookup || node.inputs.empty()) return;
    for_each_in(node.match.value, [&](const Expr& expr) {
        const std::string_view qualifier = expr.name.qualifier();
        if (expr.kind != ExprKind::column || qualifier.empty()) return;
        (names_table(qualifier, node.object.last()) ? node.table_alias : node.inputs[0].name.text) = qualifier;
    });
}

/// Follows each column from the sources on.
class Tracer {
public:
    Tracer(const Flow& flow, const FlowXml& xml, Routine& routine) : xml_(xml), routine_(routine) {
        for (const Node& node : flow.nodes) {
            if (node.kind == NodeKind::target) written_.insert(node.object.last());
        }
    }

    void trace(Node& node) {
        std::vector<SyntaxFault>& faults = xml_.file.syntax_faults;
        const std::size_t earlier_faults = faults.size();
        trace_columns(node);
        for (std::size_t index = earlier_faults; index < faults.size(); ++index)
            faults[index].message += fmt::format(", in the node {}", node.name.text);
    }

private:
    void trace_columns(Node& node) {
        for (Port& input : node.inputs) {
            for (Attribute& attribute : input.attributes) inherit_changes(attribute);
        }
        for (Port& output : node.outputs) {
            parse_code(output.condition, xml_, routine_);
            for (std::size_t index = 0; index < output.attributes.size(); ++index)
                trace_output(output.attributes[index], index, node);
        }
        parse_code(node.match, xml_, routine_);
        adopt_qualifiers(node);
        parse_code(node.filter, xml_, routine_);
        for_each_conjunct(node.filter.value, [&](const Expr& test) { apply_test(test, node); });
        for (Join& join : node.joins) {
            parse_code(join.condition, xml_, routine_);
            for_each_conjunct(join.condition.value, [&](const Expr& test) {
                for (const Expr* side : test.op == Operator::equal ? test.operands : List<const Expr*>{}) {
                    Attribute* column = input_named(*side, node);
                    if (column == nullptr) continue;
                    if (!column->port->is_optional) require_match(column->copied);
                    column->origin().is_pinned = true;
                }
            });
        }
    }

    static void inherit_changes(Attribute& attribute) {
        attribute.changes_between_runs |= (attribute.copied != nullptr && attribute.copied->changes_between_runs) ||
                                          std::ranges::any_of(attribute.inputs, &Attribute::changes_between_runs);
    }

    /// The older editor writes a copied column's name without quotes, whatever its letter case and characters.
    const Expr* verbatim_column(const Attribute& output, const Node& node) const {
        const std::string_view text = output.code.text.value();
        const Attribute* named = node.inputs.size() == 1 ? node.inputs[0].find(text) : nullptr;
        if (named == nullptr && text.starts_with('/') && text == output.name()) named = &output;
        if (named == nullptr) return nullptr;
        return TreeBuilder(xml_.file.arena).column({}, {named->name(), xml_.document.span_of(output.code.text), true});
    }

    void trace_output(Attribute& attribute, std::size_t index, const Node& node) {
        attribute.code.value = verbatim_column(attribute, node);
        if (attribute.code.value == nullptr) parse_code(attribute.code, xml_, routine_);
        if (const Expr* value = attribute.code.value) {
            attribute.copied = input_named(*value, node);
            for_each_in(attribute.copied == nullptr ? value : nullptr, [&](const Expr& expr) {
                if (Attribute* input = input_named(expr, node)) attribute.inputs.push_back(input);
            });
            attribute.changes_between_runs = changes_between_runs(value);
        }
        const bool is_computed = node.kind == NodeKind::opaque || node.kind == NodeKind::unknown ||
                                 node.kind == NodeKind::union_of_inputs ||
                                 (node.kind == NodeKind::aggregation && attribute.aggregation != "GROUP-BY");
        if (is_computed && attribute.copied != nullptr) attribute.inputs = {std::exchange(attribute.copied, nullptr)};
        if (node.kind == NodeKind::union_of_inputs) {
            const Attribute* mapped = attribute.inputs.empty() ? nullptr : attribute.inputs[0];
            for (Port& input : attribute.port->node->inputs) {
                if (index < input.attributes.size() && (mapped == nullptr || mapped->port != &input))
                    attribute.inputs.push_back(&input.attributes[index]);
            }
        }
        // Such as a request number, which each run draws from a table and stores there again.
        const bool is_read = node.kind == NodeKind::source || (node.kind == NodeKind::lookup && attribute.fetched);
        attribute.changes_between_runs |= is_read && written_.contains(node.object.last());
        inherit_changes(attribute);
    }

    /// Rows in which the column is NULL are dropped, so it acts as if its joins were inner ones.
    static void require_match(Attribute* column) {
        for (; column != nullptr; column = column->copied) column->port->is_optional = false;
    }

    static void apply_test(const Expr& test, const Node& node) {
        const bool drops_null = is_comparison(test.op) || test.kind == ExprKind::between || test.kind == ExprKind::in ||
                                test.kind == ExprKind::like || (test.kind == ExprKind::is_null && test.is_negated);
        if (!drops_null) return;
        const bool leaves_one = leaves_one_value(test);
        const bool has_one_column = std::ranges::count_if(test.operands, has_column) == 1;
        for (const Expr* operand : test.operands) {
            while (is_tidied(*operand)) operand = operand->operands[0];
            Attribute* column = operand->kind == ExprKind::column && node.kind != NodeKind::projection &&
                                        !node.outputs.empty() && operand->name.parts.size() == 1
                                    ? node.outputs[0].find(operand->name.last())
                                    : nullptr;
            if (column == nullptr) column = input_named(*operand, node);
            if (column == nullptr) continue;
            require_match(column);
            column->origin().is_pinned |= leaves_one && has_one_column;
        }
    }

    const FlowXml& xml_;
    Routine& routine_;
    std::set<std::string_view> written_;
};

}  // namespace

void parse_code(Code& code, const FlowXml& xml, Routine& routine) {
    if (trim(code.text.value()).empty()) return;
    FileModel& file = xml.file;
    EmbeddedText sql = xml.document.embedded(code.text);
    const bool has_placeholder = contains(sql.text, "$$");
    if (has_placeholder) sql = with_variables(sql);
    const std::size_t earlier_faults = file.syntax_faults.size();
    code.value = sqlscript::read_sql_value(file.arena.keep(sql.text), sql.map, routine, file);
    if (code.value != nullptr || file.syntax_faults.size() == earlier_faults) return;
    const Span span = xml.document.span_of(code.text);
    code.value = file.arena.make(Expr{.span = span});
    if (!has_placeholder) return;
    // A variable may stand for any piece of SQL, such as an operator.
    file.syntax_faults.resize(earlier_faults);
    file.gaps.push_back({Input::expression, file.at(span), std::string(routine.title),
                         "this expression is not whole SQL until its variables are filled in"});
}

void read_expressions(Flow& flow, const FlowXml& xml, Routine& routine) {
    for (FlowVariable& variable : flow.variables) parse_code(variable.query, xml, routine);
    Tracer tracer(flow, xml, routine);
    for (Node* node : flow.ordered) tracer.trace(*node);
}

Attribute* input_named(const Expr& column, const Node& node) {
    if (column.kind != ExprKind::column) return nullptr;
    for (const Port& input : node.inputs) {
        const bool fits =
            node.inputs.size() == 1 || column.name.parts.size() == 1 || column.name.qualifier() == input.name.text;
        if (Attribute* found = fits ? input.find(column.name.last()) : nullptr) return found;
    }
    return nullptr;
}

bool filters_output(const Node& node) {
    if (node.filter.value == nullptr || node.kind == NodeKind::projection || node.outputs.empty()) return false;
    const Port& output = node.outputs[0];
    return !any_in(node.filter.value, [&](const Expr& expr) {
        if (expr.kind != ExprKind::column) return folds_rows(expr);
        return expr.name.parts.size() == 1 ? output.find(expr.name.last()) == nullptr
                                           : expr.name.qualifier() != output.name.text;
    });
}

bool changes_between_runs(const Expr* root) {
    return any_in(root, [](const Expr& expr) {
        const BuiltInFunction* function = called_built_in(expr, Language::sqlscript);
        return expr.kind == ExprKind::variable || expr.kind == ExprKind::subquery ||
               (function != nullptr && function->effect == BuiltIn::clock);
    });
}

}  // namespace loadlint::sdi
