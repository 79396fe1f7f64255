#pragma once

#include "model/load.h"
#include "readers/datasphere/objects/export_file.h"

/// The three ways in which exports list columns, and the expressions that flows map them with.
namespace loadlint::datasphere {

/// From a definition with `elements`.
Symbol table_of(const Json& definition, const Reference& table);
/// One of the two columns that delta capture adds to the `_Delta` table that `definition` describes, if it is there.
bool is_change_column(const Json& definition, std::string_view column);

/// Of a scalar under `vTypes`, or of an attribute of a data flow's target.
DataType template_type(std::string_view name, const Json& length, const Json& precision, const Json& scale);

/// The types that a flow's columns refer to by `vtype-ID`.
class FlowTypes {
public:
    explicit FlowTypes(const Json& contents);

    DataType of(const Json& column) const;

private:
    std::unordered_map<std::string_view, DataType> declared_;
};

/// What follows `$DYNAMIC.` or `$INLINE.`.
std::string_view declared_type_name(const Json& id);

/// Marks the columns that an array of names lists.
void mark_keys(Symbol& table, const Json& names);

/// From the entries `{target, expression}` of `attributeMappings`.
std::vector<Mapping> expression_mappings(const Json& entries, Export& source);

}  // namespace loadlint::datasphere
