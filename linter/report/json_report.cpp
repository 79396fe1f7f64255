#include "report/json_writer.h"
#include "report/report.h"
#include "report/unread.h"

namespace loadlint {
namespace {

void write_start(JsonWriter& json, const Results& results, Location where) {
    const Position begin = results.begin_of(where);
    json["path"].string(results.file(where).path);
    json["line"].number(begin.line);
    json["column"].number(begin.column);
}

void write_finding(JsonWriter& json, const Results& results, const Finding& finding) {
    json["rule"].string(finding.rule);
    json["level"].string(name_of(finding.level));
    json["message"].string(finding.message);
    json["help"].string(finding.help);
    write_start(json, results, finding.where);
    const Position end = results.end_of(finding.where);
    json["end_line"].number(end.line);
    json["end_column"].number(end.column);
    json["object"].string(finding.object);
    json["fingerprint"].string(spelt(finding.fingerprint));
    json["related"].objects(finding.related, [&](const Related& related) {
        write_start(json, results, related.where);
        json["message"].string(related.message);
    });
}

void write_silenced(JsonWriter& json, const Results& results) {
    if (!results.suppressed.empty()) {
        json["suppressed"].objects(results.suppressed, [&](const SuppressedFinding& item) {
            write_finding(json, results, item.finding);
            json["by"].string(name_of(item.by));
            json["reason"].string(item.reason);
        });
    }
    if (!results.stale_entries.empty()) {
        json["stale_baseline"].objects(results.stale_entries, [&](const BaselineEntry& entry) {
            json["rule"].string(entry.rule);
            json["object"].string(entry.object);
            json["fingerprint"].string(entry.fingerprint);
        });
    }
}

}  // namespace

std::string json_report(const Results& results, const ReportOptions& /*options*/) {
    JsonWriter json(4);
    json.object([&] {
        json["version"].number(1);
        json["findings"].objects(results.findings,
                                 [&](const Finding& finding) { write_finding(json, results, finding); });
        write_silenced(json, results);
        json["not_checked"].objects(results.not_checked, [&](const NotChecked& gap) {
            json["rule"].string(gap.rule);
            json["path"].string(results.file(gap.where).path);
            json["object"].string(gap.object);
            json["reason"].string(gap.reason);
        });
        json["unread"].objects(unread_files(results), [&](FileId id) {
            json["path"].string(results.files[index_of(id)].path);
            json["reason"].string(results.files[index_of(id)].unread);
        });
        json["files"].array([&] {
            for (const ResultFile& file : results.files) {
                if (!file.is_checked()) continue;
                json.object([&] {
                    json["path"].string(file.path);
                    json["kind"].string(file.kind);
                });
            }
        });
    });
    return std::move(json).finish();
}

}  // namespace loadlint
