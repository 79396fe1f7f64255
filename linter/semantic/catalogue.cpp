#include "semantic/catalogue.h"

#include <algorithm>
#include <utility>

#include "model/catalogue.h"

namespace loadlint {

std::vector<Symbol> catalogue_symbols(const Project& definitions, const Containers& containers) {
    std::vector<Symbol> tables;
    for (CatalogueTable& table : definitions.unpack<CatalogueTable>()) {
        // A CSV file that is deployed is data, whatever its header.
        if (!containers.is_deployed(table.symbol.where.file)) tables.push_back(std::move(table.symbol));
    }
    const NameLookup<Symbol> lookup = definitions.lookup_among(tables);
    for (const CatalogueKeyColumn& key : definitions.unpack<CatalogueKeyColumn>()) {
        if (containers.is_deployed(key.where.file)) continue;
        for (const Symbol* table : lookup.nearest(key.name, key.where.file)) {
            std::vector<Column>& columns = tables[table - tables.data()].columns;
            const auto column = std::ranges::find(columns, key.column, &Column::name);
            if (column != columns.end()) (key.is_primary ? column->is_key : column->is_unique) = true;
        }
    }
    return tables;
}

}  // namespace loadlint
