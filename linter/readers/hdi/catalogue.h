#pragma once

#include "model/file_model.h"
#include "source/documents/table.h"

/// Downloads of HANA's catalogue, which give the columns and keys of tables outside the project.
namespace loadlint::hdi {

/// `SYS.TABLE_COLUMNS` or `SYS.VIEW_COLUMNS`.
bool is_column_catalogue(const TableHeader& header, const Settings& settings);
void read_column_catalogue(const TableDocument& table, FileModel& file);

/// `SYS.CONSTRAINTS`.
bool is_key_catalogue(const TableHeader& header, const Settings& settings);
void read_key_catalogue(const TableDocument& table, FileModel& file);

}  // namespace loadlint::hdi
