#pragma once

#include <map>
#include <vector>

#include "engine/bound_file.h"

/// Follows a column back through what passes it on unchanged: `*`, a select item that is just a column, a set
/// operation, a table variable, a view. A column that is computed ends the trail.
namespace loadlint {

/// A column of a table, view, table type or table function.
struct ObjectColumn {
    const Symbol* object = nullptr;
    const Column* column = nullptr;

    Location place() const { return object->place_of(*column); }
    friend bool operator==(const ObjectColumn&, const ObjectColumn&) = default;
};

/// The columns that `use` stands for, as far as its own file shows. Several: a UNION, or copies that differ.
std::vector<ObjectColumn> columns_behind(const ColumnUse& use);
std::vector<ObjectColumn> columns_behind(const Field& field);

/// Goes on through views, whose files it reads and keeps. Valid as long as a `BoundFile` is; not thread-safe.
class ViewTracer {
public:
    explicit ViewTracer(const Workspace& workspace) : workspace_(workspace) {}

    /// `column` itself, then those that it is passed on from, down to the tables. Each comes once.
    std::vector<ObjectColumn> trail_of(ObjectColumn column);
    /// The same for all that `use` stands for.
    std::vector<ObjectColumn> trail_of(const ColumnUse& use);

private:
    std::vector<ObjectColumn> extended(std::vector<ObjectColumn> trail);

    const Workspace& workspace_;
    std::map<FileId, BoundFile> files_;
};

/// The field of a view's query that gives `column`, or null.
const Field* field_of(const Routine& view, const Column& column);

}  // namespace loadlint
