#include "readers/jobs/job_list.h"

namespace loadlint::jobs {
namespace {

constexpr TableFormat table_formats[] = {{is_tbtco, read_tbtco}, {is_sm37_list, read_sm37_list}};

}  // namespace

const Formats formats{.tables = table_formats, .table_names = "TBTCO"};

}  // namespace loadlint::jobs
