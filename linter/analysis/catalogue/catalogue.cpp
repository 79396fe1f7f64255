#include "analysis/catalogue/catalogue.h"

#include <algorithm>
#include <unordered_map>

#include "source/text.h"

namespace loadlint {
namespace {

struct TablesByName {
    std::unordered_multimap<std::string_view, const Table*> tables;

    explicit TablesByName(const Project& project) {
        for (const Table& table : project.all<Table>()) tables.emplace(table.name.name, &table);
    }
};

/// Some other folder's script makes it in passing, so being the nearest says little about which table is meant.
bool is_incidental(const Table& table, FileId from, const Project& project) {
    const std::string path = upper(project.file(table.where.file).path);
    const Project::Distance far = project.distance(from, table.where.file);
    return far.up > 0 && far.down > 0 && path.ends_with(".SQL") && !contains(path, upper(table.name.name));
}

}  // namespace

CatalogueEntry::CatalogueEntry(const Project& project, const ObjectName& name, FileId from, bool may_be_type)
    : definitions_(project.nearest<Table>(name, from)) {
    std::erase_if(definitions_, [&](const Table* table) {
        // Code names a schema to reach beyond its own, which is where a definition without one lies.
        const bool is_elsewhere = name.product == Product::hana && !name.owner.empty() && table->name.owner.empty();
        return is_elsewhere || (table->kind == TableKind::type && !may_be_type);
    });
    if (!std::ranges::all_of(definitions_, &Table::is_complete)) definitions_.clear();
    if (is_known() && is_incidental(definition(), from, project)) {
        const auto& by_name = project.analysis<TablesByName>().tables;
        for (auto [other, end] = by_name.equal_range(name.name); other != end; ++other) {
            if (other->second->name.may_be(name) && project.in_one_scope(from, other->second->where.file))
                definitions_.push_back(other->second);
        }
    }
    is_altered_ = is_known() && !project.nearest<AlteredTable>(name, from).empty();
}

CatalogueEntry::Answer CatalogueEntry::has(std::string_view column, bool ignores_case) const {
    const auto having = static_cast<std::size_t>(std::ranges::count_if(definitions_, [&](const Table* table) {
        return std::ranges::any_of(table->columns, [&](const Column& candidate) {
            return ignores_case ? equals_ignoring_case(candidate.name, column) : candidate.name == column;
        });
    }));
    if (having == definitions_.size()) return Answer::possible;
    if (having > 0) return Answer::ambiguous;
    return is_altered_ ? Answer::altered : Answer::lacking;
}

}  // namespace loadlint
