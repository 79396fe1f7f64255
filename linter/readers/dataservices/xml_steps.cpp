#include "readers/dataservices/xml_steps.h"

#include <fmt/format.h>

#include "readers/dataservices/script.h"
#include "source/text.h"

namespace loadlint::dataservices {
namespace {

/// Text, settings and layout.
bool is_decoration(pugi::xml_node node) {
    return node.type() != pugi::node_element ||
           is_one_of(node.name(), {"DIUIOptions", "DIAttributes", "DIProperties", "DIAnnotation"});
}

/// By the element's name, or the `op` of a `LOGICAL_OP`.
Operator operator_named(std::string_view name) {
    constexpr std::pair<std::string_view, Operator> operators[] = {
        {"CONCAT", Operator::concatenate}, {"ADD", Operator::add},         {"SUBTRACT", Operator::subtract},
        {"MULTIPLY", Operator::multiply},  {"DIVIDE", Operator::divide},   {"EQ", Operator::equal},
        {"NE", Operator::not_equal},       {"LT", Operator::less},         {"LE", Operator::less_or_equal},
        {"GT", Operator::greater},         {"AND", Operator::logical_and}, {"GE", Operator::greater_or_equal},
        {"OR", Operator::logical_or},      {"NOT", Operator::logical_not},
    };
    for (const auto& [spelling, op] : operators) {
        if (name == spelling) return op;
    }
    return Operator::none;
}

class StepLowering {
public:
    StepLowering(const XmlDocument& document, RoutineBuilder& builder) : document_(document), builder_(builder) {}

    Statements body(pugi::xml_node parent) {
        Statements result;
        for (const pugi::xml_node element : parent.children()) {
            if (is_decoration(element)) continue;
            const std::string_view name = element.name();
            const Span span = named_extent(element);
            if (name == "DIScript" || name == "DISteps") {
                for (const Statement* inner : script(element)) result.push_back(inner);
            } else {
                result.push_back(step(element, span));
            }
        }
        return result;
    }

private:
    Span named_extent(pugi::xml_node element) {
        const Span span = extent_of(element, document_);
        builder_.repository.name_step(attribute_of(element, "ui_display_name").attribute("value").value(), span);
        return span;
    }

    /// A script is exported as elements and as the text that was typed. The text is read only if there are no elements.
    Statements script(pugi::xml_node element) {
        Statements steps = body(element);
        const pugi::xml_attribute typed = attribute_of(element, "ui_script_text").attribute("value");
        return steps.empty() && !typed.empty() ? read_script(document_.embedded(typed), builder_) : steps;
    }

    const Statement* step(pugi::xml_node element, Span span) {
        const std::string_view name = element.name();
        const Span tag = document_.span_of(element);
        if (name == "DICallStep") return flow_call(element, span);
        if (name == "DITryStep") return try_block(element, span);
        if (!is_one_of(name, {"DIAssignmentStep", "DIFunctionCallStep", "DIReturnStep", "DIIfStep", "DIWhileStep"})) {
            return builder_.unknown(fmt::format("a step `{}`", name), tag);
        }
        const pugi::xml_node holder = element.child("DIExpression");
        const Expr* value = expression(holder);
        if (name == "DIReturnStep" && (value != nullptr || holder.empty()))
            return builder_.statement(Return{value}, span);
        if (value == nullptr) return builder_.unknown("an expression in an unknown form", tag);
        if (name == "DIFunctionCallStep") return builder_.call_statement(value, span);
        if (name == "DIWhileStep")
            return builder_.loop(value, tag.to(value->span), body(element.child("DISteps")), span);
        if (name == "DIIfStep") {
            if (element.child("DIIf").empty()) return builder_.unknown("a conditional without `DIIf`", tag);
            return builder_.choice(value, body(element.child("DIIf")), body(element.child("DIElse")), span);
        }
        const pugi::xml_attribute target = element.attribute("variable");
        return builder_.assignment(builder_.variable(target.value(), document_.span_of(target)), value, span);
    }

    const Statement* flow_call(pugi::xml_node element, Span span) {
        const pugi::xml_attribute name = element.attribute("name");
        if (*name.value() == '\0') return builder_.unknown("a call without a name", span);
        Exprs arguments;
        add_arguments(element, arguments);
        return builder_.statement(Call{builder_.call("", name.value(), document_.span_of(name), arguments)}, span);
    }

    /// No genuine export shows how a call holds its arguments, so every expression inside it is one.
    void add_arguments(pugi::xml_node parent, Exprs& arguments) {
        for (const pugi::xml_node child : parent.children()) {
            if (is_decoration(child)) continue;
            if (std::string_view(child.name()) != "DIExpression") {
                add_arguments(child, arguments);
            } else if (const Expr* argument = expression(child)) {
                arguments.push_back(argument);
            }
        }
    }

    const Statement* try_block(pugi::xml_node element, Span span) {
        Statements inside;
        for (const pugi::xml_node handler : element.children("DICatch")) {
            const Span head = document_.span_of(handler);
            std::string list = handler.attribute("errorCode").value();
            std::ranges::replace(list, ',', ' ');
            Exprs codes;
            for (const std::string_view code : words_of(list)) codes.push_back(builder_.number(upper(code), head));
            inside.push_back(builder_.handler(codes, head, body(handler.child("DISteps")), named_extent(handler)));
        }
        for (const Statement* guarded : body(element.child("DISteps"))) inside.push_back(guarded);
        return builder_.block(inside, span);
    }

    /// From the tree; from the text if the tree is missing or has an unknown node. Null if neither can be read.
    const Expr* expression(pugi::xml_node holder) {
        const pugi::xml_attribute text = holder.attribute("expr");
        const pugi::xml_node root = holder.find_child([](pugi::xml_node child) { return !is_decoration(child); });
        has_unknown_node_ = false;
        Expr* tree = root.empty() ? nullptr : node(root);
        if (tree == nullptr || has_unknown_node_) {
            if (const Expr* parsed = read_expression(document_.embedded(text), builder_)) return parsed;
        }
        // The text makes a better excerpt than a tag, unless the tag names a variable.
        if (tree != nullptr && tree->kind != ExprKind::variable && !text.empty()) tree->span = document_.span_of(text);
        return tree;
    }

    Expr* node(pugi::xml_node element) {
        const std::string_view name = element.name();
        const Span span = document_.span_of(element);
        if (name == "CONSTANT") return constant(element, span);
        if (name == "CONSTANT_NULL") return builder_.node(ExprKind::null, span);
        if (name == "VARIABLE_REFERENCE") return builder_.variable(element.attribute("name").value(), span);
        const Exprs parts = operands(element);
        if (name == "FUNCTION_CALL") {
            return builder_.call(element.attribute("datastore").value(),
                                 parts_of(element.attribute("name").value()).back(), span, parts);
        }
        const std::string op = name == "LOGICAL_OP" ? upper(element.attribute("op").value()) : std::string(name);
        if (const Operator known = operator_named(op); known != Operator::none)
            return builder_.operation(known, span, parts);
        const ExprKind kind = is_one_of(op, {"IS NULL", "IS NOT NULL"}) && parts.size() == 1 ? ExprKind::is_null
                              : op == "IN" && parts.size() > 1                               ? ExprKind::in
                                                                                             : ExprKind::opaque;
        has_unknown_node_ |= kind == ExprKind::opaque && name != "COLUMN_REFERENCE";
        Expr* result = builder_.node(kind, span, parts);
        result->is_negated = op == "IS NOT NULL";
        return result;
    }

    Exprs operands(pugi::xml_node parent) {
        Exprs result;
        for (const pugi::xml_node child : parent.children()) {
            if (std::string_view(child.name()) == "IN_LIST") {
                for (const Expr* item : operands(child)) result.push_back(item);
            } else if (!is_decoration(child)) {
                result.push_back(node(child));
            }
        }
        return result;
    }

    Expr* constant(pugi::xml_node element, Span span) {
        const TypeFamily family = data_type(element.attribute("datatype").value(), {}, {}).family;
        const pugi::xml_attribute value = element.attribute("value");
        return DataType{family}.is_numeric() ? builder_.number(value.value(), span)
                                             : builder_.string(document_.embedded(value), span);
    }

    const XmlDocument& document_;
    RoutineBuilder& builder_;
    bool has_unknown_node_ = false;
};

}  // namespace

Statements read_steps(pugi::xml_node parent, const XmlDocument& document, RoutineBuilder& builder) {
    return StepLowering(document, builder).body(parent);
}

Span extent_of(pugi::xml_node element, const XmlDocument& document) {
    pugi::xml_node last = element;
    while (last.last_child().type() == pugi::node_element) last = last.last_child();
    return document.span_of(element).to(document.span_of(last));
}

}  // namespace loadlint::dataservices
