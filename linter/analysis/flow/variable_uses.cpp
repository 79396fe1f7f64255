#include "analysis/flow/variable_uses.h"

namespace loadlint {

VariableUses::VariableUses(const Routine& routine)
    : reads_(routine.variables.size()), writes_(routine.variables.size()) {
    std::vector<Definition> definitions;
    for (const Statement* statement : routine.statements) add_definitions(*statement, routine, definitions);
    for (const Definition& definition : definitions) writes_[definition.variable->index].push_back(definition);
    for (const Expr* expr : routine.expressions) {
        if (expr->variable != nullptr && !expr->is_target) reads_[expr->variable->index].push_back(expr);
    }
}

const Expr* VariableUses::only_value(const Variable& variable) const {
    if (variable.kind != VariableKind::local) return nullptr;
    const Expr* value = nullptr;
    for (const Definition& definition : writes(variable)) {
        if (definition.kind == DefinitionKind::unset) continue;
        if (definition.kind != DefinitionKind::value || value != nullptr) return nullptr;
        value = definition.value;
    }
    return value;
}

}  // namespace loadlint
