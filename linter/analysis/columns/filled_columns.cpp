#include "analysis/columns/filled_columns.h"

#include "semantic/rows.h"

namespace loadlint {

const Symbol* defined_table(const TableRef& table) {
    const Symbol* symbol = symbol_of(table);
    return symbol != nullptr && symbol->kind == SymbolKind::table && !table.relation->has_gap ? symbol : nullptr;
}

std::vector<FilledColumn> filled_columns(const Write& write) {
    std::vector<FilledColumn> filled;
    const Symbol* table = defined_table(written_table(write));
    if (table == nullptr) return filled;
    if (write.query != nullptr && !write.columns.empty() &&
        write.query->result->width().value_or(write.columns.size()) != write.columns.size())
        return filled;
    const std::vector<WrittenValue> values = written_values(write);
    filled.reserve(values.size());
    for (const WrittenValue& value : values) {
        const Field* field = written_field(write, value.column.name, value.column.position);
        if (field != nullptr && field->column != nullptr) filled.push_back({table, field->column, value});
    }
    return filled;
}

}  // namespace loadlint
