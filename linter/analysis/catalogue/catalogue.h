#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/project.h"
#include "model/table.h"

namespace loadlint {

/// What the project knows of the columns of one table, view or type, seen from one file.
class CatalogueEntry {
public:
    /// Finds nothing for a table outside the project. `may_be_type` is for a variable's type, which FROM cannot name.
    CatalogueEntry(const Project& project, const ObjectName& name, FileId from, bool may_be_type = false);

    enum class Answer : std::uint8_t {
        /// It has the column, or may have: it is outside the project, or its definition does not list all columns.
        possible,
        lacking,
        /// Its definition lacks the column, but a statement of the project alters it.
        altered,
        /// Some of its nearest definitions have the column and some do not.
        ambiguous,
    };
    Answer has(std::string_view column, bool ignores_case = false) const;

    /// All its columns are known, so the answer can be another than `possible`.
    bool is_known() const { return !definitions_.empty(); }
    /// Only if it is known.
    const Table& definition() const { return *definitions_.front(); }

private:
    std::vector<const Table*> definitions_;
    bool is_altered_ = false;
};

}  // namespace loadlint
