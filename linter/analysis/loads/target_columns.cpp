#include "analysis/loads/target_columns.h"
#include "semantic/symbol_index.h"

namespace loadlint {

const Column* ColumnFinder::find(std::string_view name) {
    const std::vector<Column>& columns = table_.columns;
    if (next_ < columns.size() && columns[next_].name == name) return &columns[next_++];
    if (constexpr std::size_t few = 16; columns.size() <= few) return table_.column(name);
    if (index_.empty()) {
        for (const Column& column : columns) index_.try_emplace(column.name, &column);
    }
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr : found->second;
}

std::vector<const Symbol*> definitions_of(const LoadTarget& target, const Project& project) {
    std::vector<const Symbol*> tables;
    if (target.definition) tables.push_back(&*target.definition);
    const Resolution defined = project.symbols().resolve(target.table.name, kinds::table_type, target.table.where.file);
    if (!defined || defined->kind != SymbolKind::table) return tables;
    if (target.definition && defined->where.file != target.table.where.file) {
        ColumnFinder copy(*target.definition);
        const auto is_in_copy = [&](const Column& column) { return copy.find(column.name) != nullptr; };
        if (!std::ranges::all_of(defined->columns, is_in_copy)) return tables;
    }
    tables.push_back(defined.symbol);
    return tables;
}

}  // namespace loadlint
