#pragma once

#include <string_view>
#include <vector>

#include "analysis/columns/name_index.h"
#include "analysis/numbering.h"
#include "model/project.h"
#include "model/symbol.h"

namespace loadlint {

/// What the project knows of the columns of one table, view or type, seen from one file.
struct CatalogueEntry {
    /// Those that may be meant. Empty for a table outside the project, or one whose columns are not all listed.
    std::vector<const Symbol*> definitions;
    /// A statement of the project alters it.
    bool is_altered = false;
};

/// The project's tables, views and types, for one check that asks about many columns.
class Catalogue {
public:
    explicit Catalogue(const Project& project);

    /// Whether anything has that name, which is quick to say.
    bool may_define(std::string_view name) const { return names_.find(name).has_value(); }
    /// `may_be_type` is for a variable's type, which FROM cannot name.
    CatalogueEntry entry(const ObjectName& name, FileId from, bool may_be_type = false) const;

    enum class Answer : std::uint8_t {
        /// It has the column, or may have, since it has no `definitions`.
        possible,
        lacking,
        /// Its definition lacks the column, but a statement of the project alters it.
        altered,
        /// Some of its definitions have the column and some do not.
        ambiguous,
    };

    Answer has(const CatalogueEntry& entry, std::string_view column, bool ignores_case = false) const;
    bool has(const Symbol& table, std::string_view column, bool ignores_case = false) const;

private:
    const Project& project_;
    Numbering<std::string_view> names_;

    NameIndex columns_;
};

}  // namespace loadlint
