#include "ide/names/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "readers/sqlscript/parse/folded_text.h"
#include "readers/sqlscript/parse/tokens.h"
#include "source/quoting.h"
#include "source/text.h"

namespace loadlint::ide {
namespace {

std::string with_type(std::string name, const std::string& type) {
    return type.empty() ? std::move(name) : fmt::format("{} {}", name, type);
}

/// A line for each item, up to what a hover can hold.
std::string bracketed(const std::string& head, std::vector<std::string> items, bool has_more) {
    constexpr std::size_t most_lines = 60;
    if (items.empty()) return head;
    std::string rest = has_more ? "\n    -- and others that the project does not show" : "";
    if (items.size() > most_lines) {
        rest = fmt::format("\n    -- and {} more", items.size() - most_lines);
        items.resize(most_lines);
    }
    return fmt::format("{} (\n    {}{}\n)", head, fmt::join(items, ",\n    "), rest);
}

template <class Item>
std::vector<std::string> declarations_of(const std::vector<Item>& items) {
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const Item& item : items) lines.push_back(declaration_of(item));
    return lines;
}

std::vector<Parameter> arguments_of(const Symbol& routine) {
    std::vector<Parameter> arguments = routine.parameters;
    std::erase_if(arguments, [](const Parameter& each) { return each.mode == ParameterMode::result; });
    return arguments;
}

Signature signature_with(std::string name, const std::vector<std::string>& parameters) {
    Signature signature{std::move(name) + "("};
    for (const std::string& parameter : parameters) {
        if (!signature.parameters.empty()) signature.text += ", ";
        signature.parameters.push_back(Span::between(signature.text.size(), signature.text.size() + parameter.size()));
        signature.text += parameter;
    }
    signature.text += ")";
    return signature;
}

std::string result_of(const Symbol& function) {
    const std::string type = sql_spelling(function.result);
    return function.kind == SymbolKind::scalar_function && !type.empty() ? " RETURNS " + type : "";
}

}  // namespace

std::string sql_name(std::string_view name) {
    const auto can_start = [](char c) { return (c >= 'A' && c <= 'Z') || c == '_' || c == '#'; };
    const auto can_follow = [&](char c) { return can_start(c) || is_digit(c) || c == '$'; };
    Arena arena;
    const sqlscript::Keyword* keyword = sqlscript::find_keyword(sqlscript::fold(name, arena));
    const bool is_plain = !name.empty() && can_start(name[0]) && std::ranges::all_of(name, can_follow) &&
                          (keyword == nullptr ||
                           (keyword->reserved == sqlscript::Reserved::never && keyword->role == sqlscript::Role::soft));
    return is_plain ? std::string(name) : in_quotes(name);
}

std::string sql_name(const ObjectName& name) {
    return name.owner.empty() ? sql_name(name.name) : fmt::format("{}.{}", sql_name(name.owner), sql_name(name.name));
}

std::string typed_name(std::string_view name, const DataType* type) {
    return with_type(sql_name(name), type != nullptr ? sql_spelling(*type) : "");
}

std::string declaration_of(const Column& column) {
    return typed_name(column.name, &column.type) + (column.is_key ? " KEY" : column.is_not_null ? " NOT NULL" : "");
}

std::string declaration_of(const Parameter& parameter) {
    constexpr std::string_view modes[] = {"IN ", "OUT ", "INOUT ", ""};
    const std::string type = !parameter.type_name.name.empty()            ? sql_name(parameter.type_name)
                             : parameter.type.family == TypeFamily::table ? "TABLE (...)"
                                                                          : sql_spelling(parameter.type);
    return fmt::format("{}{}{}", modes[static_cast<std::size_t>(parameter.mode)],
                       with_type(sql_name(parameter.name), type), parameter.has_default ? " DEFAULT ..." : "");
}

std::string declaration_of(const Symbol& symbol) {
    std::string text = bracketed(fmt::format("{} {}", upper(noun_of(symbol.kind)), sql_name(symbol.name)),
                                 declarations_of(arguments_of(symbol)), symbol.traits.has_unseen_parameters);
    if (symbol.kind == SymbolKind::table_function && !symbol.columns.empty()) text += " RETURNS TABLE";
    if (symbol.target && symbol.kind == SymbolKind::synonym) text += " FOR " + sql_name(symbol.target->name);
    return bracketed(text, declarations_of(symbol.columns), !symbol.is_complete) + result_of(symbol);
}

std::string declaration_of(const std::string& head, const Relation& relation) {
    std::vector<std::string> lines;
    for (const Field& field : relation.fields) {
        if (!field.name.empty()) lines.push_back(typed_name(field.name, field.type));
    }
    return bracketed(head, std::move(lines), relation.has_gap);
}

Signature signature_of(const Symbol& routine) {
    Signature signature = signature_with(sql_name(routine.name.name), declarations_of(arguments_of(routine)));
    signature.text += result_of(routine);
    return signature;
}

Signature signature_of(const BuiltInFunction& function) {
    std::vector<std::string> parameters;
    for (const std::string_view parameter : split(function.parameters, ',')) {
        if (!trim(parameter).empty()) parameters.emplace_back(trim(parameter));
    }
    Signature signature = signature_with(std::string(function.name), parameters);
    signature.repeats_last = function.parameters.ends_with("...");
    return signature;
}

}  // namespace loadlint::ide
