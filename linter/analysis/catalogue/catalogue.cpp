#include "analysis/catalogue/catalogue.h"

#include <algorithm>
#include <unordered_map>

#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint {
namespace {

struct TablesByName {
    std::unordered_map<std::string_view, std::vector<const Symbol*>> tables;

    explicit TablesByName(const Project& project) {
        for (const Symbol& table : project.symbols().all()) tables[table.name.name].push_back(&table);
    }
};

/// Some other folder's script makes it in passing, so being the nearest says little about which table is meant.
bool is_incidental(const Symbol& table, FileId from, const Project& project) {
    const Project::Distance far = project.distance(from, table.where.file);
    if (far.up == 0 || far.down == 0) return false;
    const std::string path = upper(project.file(table.where.file).path);
    return path.ends_with(".SQL") && !contains(path, upper(table.name.name));
}

}  // namespace

Catalogue::Catalogue(const Project& project) : project_(project) {
    for (const Symbol& table : project.symbols().all()) names_.number_of(table.name.name);
}

CatalogueEntry Catalogue::entry(const ObjectName& name, FileId from, bool may_be_type) const {
    const Resolution meant = project_.symbols().resolve(name, kinds::table_type, from);
    std::vector<const Symbol*> found(meant.definitions().begin(), meant.definitions().end());
    std::erase_if(found, [&](const Symbol* table) {
        // Code names a schema to reach beyond its own, which is where a definition without one lies.
        const bool is_elsewhere = name.product == Product::hana && !name.owner.empty() && table->name.owner.empty();
        return is_elsewhere || (table->kind == SymbolKind::type && !may_be_type);
    });
    if (found.empty() || !std::ranges::all_of(found, &Symbol::is_complete)) return {};
    if (is_incidental(*found.front(), from, project_)) {
        for (const Symbol* other : project_.analysis<TablesByName>().tables.at(name.name)) {
            if (other->name.may_be(name) && project_.in_one_scope(from, other->where.file)) found.push_back(other);
        }
    }
    return {std::move(found), !project_.nearest<AlteredTable>(name, from).empty()};
}

Catalogue::Answer Catalogue::has(const CatalogueEntry& entry, std::string_view column, bool ignores_case) const {
    const auto having = std::ranges::count_if(entry.definitions,
                                              [&](const Symbol* table) { return has(*table, column, ignores_case); });
    if (having == std::ssize(entry.definitions)) return Answer::possible;
    if (having > 0) return Answer::ambiguous;
    return entry.is_altered ? Answer::altered : Answer::lacking;
}

bool Catalogue::has(const Symbol& table, std::string_view column, bool ignores_case) const {
    const auto differs_in_case = [&](const Column& other) { return equals_ignoring_case(other.name, column); };
    return columns_.find(List<Column>(table.columns), column, &Column::name) != nullptr ||
           (ignores_case && std::ranges::any_of(table.columns, differs_in_case));
}

}  // namespace loadlint
