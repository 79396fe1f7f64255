#include "analysis/loads/target_columns.h"
#include "semantic/name_index.h"
#include "semantic/symbol_index.h"

namespace loadlint {

std::vector<const Symbol*> definitions_of(const LoadTarget& target, const Project& project) {
    std::vector<const Symbol*> tables;
    if (target.definition) tables.push_back(&*target.definition);
    const Resolution defined = project.symbols().resolve(target.table.name, kinds::table_type, target.table.where.file);
    if (!defined || defined->kind != SymbolKind::table) return tables;
    if (target.behaviour.has_outdated_copy && defined->is_complete) return {defined.symbol};
    if (target.definition && defined->where.file != target.table.where.file) {
        const NameIndex names;
        const auto is_in_copy = [&](const Column& column) {
            return names.find<Column>(target.definition->columns, column.name, &Column::name) != nullptr;
        };
        if (!std::ranges::all_of(defined->columns, is_in_copy)) return tables;
    }
    tables.push_back(defined.symbol);
    return tables;
}

}  // namespace loadlint
