#include "report/json_writer.h"
#include "report/pipelines/annotation.h"

namespace loadlint {

std::string gitlab_report(const Results& results, const ReportOptions& options) {
    constexpr std::string_view severities[] = {"info", "major", "critical"};
    JsonWriter json(2);
    json.objects(annotations_of(results, options), [&](const Annotation& item) {
        json["description"].string(item.text("; "));
        json["check_name"].string(item.rule);
        json["fingerprint"].string(item.fingerprint);
        json["severity"].string(severities[static_cast<std::size_t>(item.level)]);
        json["location"].object([&] {
            json["path"].string(item.path);
            json["lines"].object([&] {
                json["begin"].number(item.begin.line);
                json["end"].number(item.end.line);
            });
        });
    });
    return std::move(json).finish();
}

}  // namespace loadlint
