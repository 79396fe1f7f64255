#include "readers/datasphere/readers.h"
#include "readers/format.h"

namespace loadlint::datasphere {
namespace {

constexpr DocumentFormat<JsonDocument> json_formats[] = {
    {mentions_export, read_export},
    {mentions_rest_log, read_rest_log},
};

constexpr TableFormat table_formats[] = {
    {is_schedule_view, read_schedule_view},
    {is_log_view, read_log_view},
};

}  // namespace

const Formats formats{.json = json_formats,
                      .tables = table_formats,
                      .document_suffixes = "csn",
                      .table_names = "TASK_LOGS_V_EXT TASK_SCHEDULES_V_EXT"};

}  // namespace loadlint::datasphere
