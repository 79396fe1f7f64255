#include "semantic/bindings.h"

#include "source/hash.h"

namespace loadlint {

const TableRef& written_table(const Write& write) {
    const TableRef& target = write.target();
    if (write.kind != WriteKind::update) return target;
    const List<TableRef> from = write.tables.subspan(1);
    auto same = std::ranges::find(from, target.visible_name(), &TableRef::visible_name);
    if (same == from.end() && !target.alias && target.name) {
        same = std::ranges::find_if(from, [&](const TableRef& table) {
            return table.is_stored() && table.name.last() == target.name.last() &&
                   table.name.qualifier() == target.name.qualifier();
        });
    }
    return same == from.end() ? target : *same;
}

const Parameter* parameter_for(const Expr& call, std::size_t argument) {
    const Symbol* callee = symbol_of(call);
    if (callee == nullptr) return nullptr;
    const std::vector<Parameter>& parameters = callee->parameters;
    const Expr& passed = *call.operands[argument];
    if (passed.kind == ExprKind::named_argument) {
        const auto named = std::ranges::find(parameters, passed.text, &Parameter::name);
        return named == parameters.end() ? nullptr : &*named;
    }
    const bool is_listed = argument < parameters.size() && parameters[argument].mode != ParameterMode::result;
    return is_listed ? &parameters[argument] : nullptr;
}

char name_tag(std::string_view name) {
    return static_cast<char>(hash_of(name));
}

const Field* Relation::find(std::string_view wanted) const {
    if (index != nullptr) return index->find(fields, wanted, &Field::name);
    const char tag = name_tag(wanted);
    for (std::size_t at = tags.find(tag); at != std::string_view::npos; at = tags.find(tag, at + 1)) {
        if (is_same_name(fields[at].name, wanted)) return &fields[at];
    }
    return nullptr;
}

}  // namespace loadlint
