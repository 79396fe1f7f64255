#pragma once

#include "analysis/flow/data_flow.h"

/// What one version of a variable tells of its value.
namespace loadlint {

/// False for a variable that neither the routine nor its caller has set yet.
inline bool has_value(const Version* version) {
    const VariableKind kind = version->variable->kind;
    if (version->definition == nullptr || kind == VariableKind::cursor) return true;
    if (version->definition->kind != DefinitionKind::entry) return version->definition->kind != DefinitionKind::unset;
    return version->variable->is_input() || kind == VariableKind::global;
}

/// The expression that the whole variable was given, or null. A cursor has its query, and a fetched row its cursor.
inline const Expr* assigned_value(const Version& version) {
    if (version.variable->kind == VariableKind::cursor) return version.variable->initial;
    const Definition* definition = version.definition;
    if (definition == nullptr) return nullptr;
    if (definition->kind == DefinitionKind::iteration) {
        const Loop& loop = *definition->statement->as<Loop>();
        return loop.kind == LoopKind::over_cursor && !loop.range.empty() ? loop.range[0] : nullptr;
    }
    const bool is_row = definition->kind == DefinitionKind::fetched && version.variable->type.family == TypeFamily::row;
    return is_row || definition->kind == DefinitionKind::value ? definition->value : nullptr;
}

}  // namespace loadlint
