#include "report/report.h"

namespace loadlint {

std::span<const ReportFormat> report_formats() {
    static constexpr ReportFormat formats[] = {
        {"text", text_report},
        {"concise", concise_report},
        {"json", json_report},
        {"sarif", sarif_report},
    };
    return formats;
}

}  // namespace loadlint
