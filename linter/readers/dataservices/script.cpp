#include "readers/dataservices/script.h"

#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

extern "C" const TSLanguage* tree_sitter_dataservices();

namespace loadlint::dataservices {
namespace {

constexpr auto grammar = grammar_of<tree_sitter_dataservices>;

/// To the grammar, every byte outside ASCII is a letter.
std::string in_ascii(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return !is_ascii(c); }, '_');
    return text;
}

/// A long chain of operators does not count, since it is lowered to one flat list.
bool is_too_deep(const std::vector<Node>& nodes) {
    std::vector<std::size_t> ends;
    for (std::size_t at = 0; at < nodes.size() && ends.size() <= limits::nesting; ++at) {
        while (!ends.empty() && ends.back() <= at) ends.pop_back();
        ends.push_back(at + nodes[at].size);
        std::size_t links = 0;
        while (static_cast<Kind>(nodes[at + links].kind) == Kind::binary) ++links;
        if (links > limits::operator_chain) at += links - 1;
    }
    return ends.size() > limits::nesting;
}

Operator operator_spelt(std::string_view sign) {
    constexpr std::pair<std::string_view, Operator> operators[] = {
        {"OR", Operator::logical_or},    {"AND", Operator::logical_and}, {"=", Operator::equal},
        {"==", Operator::equal},         {"!=", Operator::not_equal},    {"<>", Operator::not_equal},
        {"<", Operator::less},           {">", Operator::greater},       {">=", Operator::greater_or_equal},
        {"<=", Operator::less_or_equal}, {"||", Operator::concatenate},  {"+", Operator::add},
        {"-", Operator::subtract},       {"*", Operator::multiply},      {"/", Operator::divide},
    };
    for (const auto& [spelling, op] : operators) {
        if (equals_ignoring_case(sign, spelling)) return op;
    }
    return Operator::modulo;
}

/// `between` lies before a statement, so it holds the statement's GUI comment.
std::string_view display_name_in(std::string_view between) {
    const std::size_t key = between.rfind("ui_display_name");
    const std::size_t open = between.find('\'', key);
    return open == std::string_view::npos ? "" : between.substr(open + 1, between.find('\'', open + 1) - open - 1);
}

class ScriptLowering {
public:
    ScriptLowering(const ParsedCode& parsed, RoutineBuilder& builder) : parsed_(parsed), builder_(builder) {}

    /// The statements of a plain block are spliced into the list around it.
    Statements body(Syntax parent) {
        Statements result;
        std::uint32_t previous_end = parent.span().begin;
        for (const Syntax node : parent) {
            name_step(node, std::exchange(previous_end, node.span().end));
            if (node.kind() == Kind::block || node.kind() == Kind::group_step) {
                for (const Statement* inner : body(node)) result.push_back(inner);
            } else if (const Statement* lowered = statement(node)) {
                result.push_back(lowered);
            }
        }
        return result;
    }

    const Expr* expression(Syntax node) {
        const Span span = parsed_.span_of(node);
        switch (node.kind()) {
            case Kind::null: return builder_.node(ExprKind::null, span);
            case Kind::number: return builder_.number(node.text(), span);
            case Kind::string: return builder_.string(parsed_.value_of(node), span);
            case Kind::name:
            case Kind::variable: return builder_.variable(node.text(), span);
            case Kind::call: return call(node);
            case Kind::unary: return unary(node);
            case Kind::binary: return binary(node);
            case Kind::is_null: return test(ExprKind::is_null, node);
            case Kind::in: return test(ExprKind::in, node);
            case Kind::like: return test(ExprKind::like, node);
            default: return builder_.node(ExprKind::opaque, span, operands(node));
        }
    }

private:
    void name_step(Syntax node, std::uint32_t previous_end) {
        const std::string_view before = Span{previous_end, node.span().begin}.in(parsed_.code().text);
        builder_.repository.name_step(display_name_in(before), parsed_.span_of(node));
    }

    /// Null for a node that is no statement.
    const Statement* statement(Syntax node) {
        const Span span = parsed_.span_of(node);
        switch (node.kind()) {
            case Kind::assignment: {
                const Exprs sides = operands(node);
                return builder_.assignment(sides[0], sides[1], span);
            }
            case Kind::call_statement: return builder_.call_statement(call(node.child()), span);
            case Kind::flow_call: return builder_.statement(Call{call(node)}, span);
            case Kind::return_:
                return builder_.statement(Return{node.child() ? expression(node.child()) : nullptr}, span);
            case Kind::if_:
                return builder_.choice(expression(node.child()), body(node.child(1)), body(node.child(2)), span);
            case Kind::while_:
                return builder_.loop(expression(node.child()), head_of(node, node.child(1)), body(node.child(1)), span);
            case Kind::try_: return try_block(node);
            default: return nullptr;
        }
    }

    /// The head of a loop or a catch: up to the last bracket before its body.
    Span head_of(Syntax node, Syntax body) const {
        const std::string_view text = parsed_.code().text;
        const Syntax last = node.child();
        std::size_t end = last.span() == body.span() ? body.span().begin : last.span().end;
        while (end < body.span().begin && (text[end] == ')' || is_blank(text[end]))) ++end;
        return parsed_.code().map.to_host(
            Span::of(trim(text.substr(node.span().begin, end - node.span().begin)), text));
    }

    const Statement* try_block(Syntax node) {
        Statements inside;
        std::uint32_t previous_end = 0;
        for (const Syntax part : node) {
            if (part.kind() == Kind::catch_) {
                name_step(part, previous_end);
                const Syntax action = part.child(Kind::block);
                inside.push_back(builder_.handler(operands(part.child(Kind::arguments)), head_of(part, action),
                                                  body(action), parsed_.span_of(part)));
            }
            previous_end = part.span().end;
        }
        for (const Statement* guarded : body(node.child())) inside.push_back(guarded);
        return builder_.block(inside, parsed_.span_of(node));
    }

    Exprs operands(Syntax parent) {
        Exprs result;
        for (const Syntax node : parent) {
            if (node.kind() == Kind::arguments) {
                for (const Expr* argument : operands(node)) result.push_back(argument);
            } else if (node.kind() != Kind::sign && node.kind() != Kind::negation) {
                result.push_back(expression(node));
            }
        }
        return result;
    }

    const Expr* call(Syntax node) {
        const std::vector<std::string_view> name = parts_of(node.child(Kind::name).text());
        return builder_.call(name.size() > 1 ? name.front() : "", name.back(), parsed_.span_of(node),
                             operands(node.child(Kind::arguments)));
    }

    const Expr* binary(Syntax node) {
        const Span span = parsed_.span_of(node);
        std::vector<Syntax> links;
        for (Syntax link = node; link.kind() == Kind::binary; link = link.child()) links.push_back(link);
        if (links.size() <= limits::operator_chain) {
            return builder_.operation(operator_spelt(node.child(1).text()), span, operands(node));
        }
        Exprs flat{expression(links.back().child())};
        for (auto link = links.rbegin(); link != links.rend(); ++link) flat.push_back(expression(link->child(2)));
        return builder_.node(ExprKind::opaque, span, flat);
    }

    const Expr* unary(Syntax node) {
        const std::string_view sign = node.child().text();
        if (sign == "+") return expression(node.child(1));
        return builder_.operation(sign == "-" ? Operator::negate : Operator::logical_not, parsed_.span_of(node),
                                  operands(node));
    }

    const Expr* test(ExprKind kind, Syntax node) {
        Expr* result = builder_.node(kind, parsed_.span_of(node), operands(node));
        result->is_negated = node.count(Kind::negation) > 0;
        return result;
    }

    const ParsedCode& parsed_;
    RoutineBuilder& builder_;
};

}  // namespace

ParsedCode::ParsedCode(const EmbeddedText& code) : code_(code), nodes_(grammar().parse(in_ascii(code.text))) {
    if (is_too_deep(nodes_)) nodes_.clear();
}

std::optional<std::size_t> ParsedCode::first_misfit() const {
    return grammar().first_misfit(in_ascii(code_.text));
}

EmbeddedText ParsedCode::value_of(Syntax string) const {
    const std::string_view text = code_.text;
    EmbeddedText value{{}, HostMap(code_.map.to_host(string.span().begin + 1))};
    for (std::uint32_t at = string.span().begin + 1; at + 1 < string.span().end; ++at) {
        if (text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '\'')) ++at;
        value.map.anchor(value.text.size(), code_.map.to_host(at));
        value.text += text[at];
    }
    return value;
}

Statements ParsedCode::statements(Syntax parent, RoutineBuilder& builder) const {
    return ScriptLowering(*this, builder).body(parent);
}

std::vector<std::string_view> parts_of(std::string_view name) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; at <= name.size();) {
        const bool is_quoted = name.substr(at).starts_with('"');
        const std::size_t start = at + (is_quoted ? 1 : 0);
        const std::size_t end = std::min(name.find(is_quoted ? '"' : '.', start), name.size());
        parts.push_back(name.substr(start, end - start));
        at = end + (is_quoted ? 2 : 1);
    }
    return parts;
}

const Expr* read_expression(const EmbeddedText& code, RoutineBuilder& builder) {
    // `$a = 1` could also start an assignment, so the grammar has no rule for an expression alone.
    constexpr std::string_view lead = "RETURN ";
    EmbeddedText wrapped{std::string(lead) + code.text + "\n;", HostMap(code.map.to_host(0))};
    for (std::uint32_t at = 0; at <= code.text.size(); ++at) wrapped.map.anchor(lead.size() + at, code.map.to_host(at));
    const ParsedCode parsed(wrapped);
    const Syntax value = parsed.root().child().child();
    return value && parsed.root().count() == 1 ? ScriptLowering(parsed, builder).expression(value) : nullptr;
}

Statements read_script(const EmbeddedText& code, RoutineBuilder& builder) {
    const ParsedCode parsed(code);
    if (parsed.root()) return parsed.statements(parsed.root(), builder);
    return {builder.unknown("a script in an unknown form", code.map.to_host(Span::between(0, code.text.size())))};
}

}  // namespace loadlint::dataservices
