#pragma once

#include "model/file_model.h"

/// The readers of HDI's artefacts that are not one SQL statement.
namespace loadlint::hdi {

void read_synonyms(FileModel& file);
/// A file that replaces the targets of synonyms, virtual tables or projection views.
void read_target_configuration(FileModel& file);
void read_table_data(FileModel& file);
void read_migration_table(FileModel& file);
void read_role(FileModel& file);
void read_analytic_privilege(FileModel& file);
void read_afl_procedure(FileModel& file);
void read_logical_schemas(FileModel& file);
/// A JSON file that provides and requires no name, so it only has to be sound.
void read_deployment_settings(FileModel& file);

}  // namespace loadlint::hdi
