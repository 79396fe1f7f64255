#include "analysis/catalogue/catalogue.h"

#include <algorithm>

#include "source/text.h"

namespace loadlint {

CatalogueEntry::CatalogueEntry(const Project& project, const ObjectName& name, FileId from, bool may_be_type)
    : definitions_(project.nearest<Table>(name, from)) {
    std::erase_if(definitions_, [&](const Table* table) {
        // Code names a schema to reach beyond its own, which is where a definition without one lies.
        const bool is_elsewhere = name.product == Product::hana && !name.owner.empty() && table->name.owner.empty();
        return is_elsewhere || (table->kind == TableKind::type && !may_be_type);
    });
    if (!std::ranges::all_of(definitions_, &Table::is_complete)) definitions_.clear();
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
