#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/registry.h"
#include "report/escape.h"
#include "report/json_writer.h"
#include "report/report.h"
#include "report/unread.h"
#include "source/text.h"
#include "source/uri.h"

namespace loadlint {
namespace {

/// GitHub code scanning refuses a file, or drops part of it, past these.
namespace github_limits {
constexpr std::size_t results = 25'000;
constexpr std::size_t related_locations = 100;
constexpr std::size_t description = 1024;
}  // namespace github_limits

/// In a SARIF message, braces make a placeholder and square brackets a link.
std::string as_message(std::string_view text) {
    return escaped(text, {{'{', "{{"}, {'}', "}}"}, {'[', "\\["}, {']', "\\]"}, {'\\', "\\\\"}});
}

/// Fixes are made from masked text, so a viewer that applied such an edit would overwrite a password with its mask.
bool writes_mask(const Edit& edit) {
    return contains(edit.replacement, "**");
}

std::string cut_at_word(const std::string& text, std::size_t most) {
    return text.size() <= most ? text : text.substr(0, text.rfind(' ', most - 4)) + " ...";
}

/// All findings if they fit; else the most severe, still in their order.
std::vector<const Finding*> findings_within_limit(const std::vector<Finding>& findings) {
    std::vector<const Finding*> kept;
    kept.reserve(findings.size());
    for (const Finding& finding : findings) kept.push_back(&finding);
    if (kept.size() <= github_limits::results) return kept;
    std::ranges::stable_sort(kept, std::greater{}, &Finding::level);
    kept.resize(github_limits::results);
    std::ranges::sort(kept);
    return kept;
}

class SarifWriter {
public:
    SarifWriter(const Results& results, const ReportOptions& options)
        : results_(results),
          options_(options),
          findings_(findings_within_limit(results.findings)),
          suppressed_(results.suppressed.data(),
                      std::min(results.suppressed.size(), github_limits::results - findings_.size())) {
        for (const SuppressedFinding& item : suppressed_) rule_indexes_[item.finding.rule];
        for (const Finding* finding : findings_) rule_indexes_[finding->rule];
        for (const NotChecked& gap : results.not_checked) rule_indexes_[gap.rule];
        std::size_t next = 0;
        for (auto& [name, index] : rule_indexes_) index = next++;
    }

    std::string write() && {
        json_.object([&] {
            json_["$schema"].string(
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
            json_["version"].string("2.1.0");
            write_only_item("runs", [&] { write_run(); });
        });
        return std::move(json_).finish();
    }

private:
    void write_run() {
        json_["tool"].object([&] { json_["driver"].object([&] { write_driver(); }); });
        json_["columnKind"].string("unicodeCodePoints");
        json_["newlineSequences"].array([&] {
            for (const std::string_view line_end : {"\r\n", "\n", "\r"}) json_.string(line_end);
        });
        json_["results"].array([&] { write_results(); });
        write_only_item("invocations", [&] {
            json_["executionSuccessful"].boolean(true);
            json_["toolExecutionNotifications"].array([&] {
                for (const NotChecked& gap : results_.not_checked) json_.object([&] { write_gap(gap); });
                for (const FileId id : unread_files(results_)) json_.object([&] { write_unread(id); });
                if (findings_.size() < results_.findings.size()) json_.object([&] { write_overflow(); });
            });
        });
    }

    void write_driver() {
        json_["name"].string("loadlint");
        json_["version"].string(LOADLINT_VERSION);
        json_["semanticVersion"].string(LOADLINT_VERSION);
        json_["rules"].objects(rule_indexes_, [&](const auto& rule) { write_rule(require_rule(rule.first)); });
    }

    void write_rule(const RuleEntry& entry) {
        json_["id"].string(entry.name);
        write_text("shortDescription", entry.summary());
        write_text("fullDescription", cut_at_word(entry.description(), github_limits::description));
        json_["help"].object([&] {
            json_["text"].string(entry.plain_text());
            json_["markdown"].string(entry.markdown());
        });
        json_["defaultConfiguration"].object([&] {
            json_["level"].string(name_of(entry.rule->level));
            if (!entry.rule->is_on_by_default) json_["enabled"].boolean(false);
        });
        json_["properties"].object([&] { json_["tags"].array([&] { json_.string(entry.topic); }); });
    }

    /// SARIF wants `suppressions` on all results or on none.
    void write_results() {
        for (const Finding* finding : findings_) {
            json_.object([&] {
                write_result(*finding);
                if (!suppressed_.empty()) json_["suppressions"].array([] {});
            });
        }
        for (const SuppressedFinding& item : suppressed_) {
            json_.object([&] {
                write_result(item.finding);
                write_only_item("suppressions", [&] {
                    json_["kind"].string(item.by == SuppressedBy::comment ? "inSource" : "external");
                    if (!item.reason.empty()) json_["justification"].string(item.reason);
                });
            });
        }
    }

    void write_result(const Finding& finding) {
        const auto related =
            std::span(finding.related).first(std::min(finding.related.size(), github_limits::related_locations));
        json_["ruleId"].string(finding.rule);
        json_["ruleIndex"].number(rule_indexes_.at(finding.rule));
        json_["level"].string(name_of(finding.level));
        write_text("message", message_of(finding, related));
        write_only_item("locations", [&] {
            write_physical_location(finding.where);
            write_logical_location(finding.object);
        });
        if (!related.empty()) write_related(related);
        if (finding.fix && !finding.fix->edits.empty() && std::ranges::none_of(finding.fix->edits, writes_mask)) {
            write_only_item("fixes", [&] { write_fix(*finding.fix, finding.where.file); });
        }
        // GitHub's upload action adds `primaryLocationLineHash`, and warns of each value that is not its own.
        json_["partialFingerprints"].object([&] { json_["loadlint/v1"].string(spelt(finding.fingerprint)); });
    }

    /// GitHub shows a related location only where the message links to it.
    static std::string message_of(const Finding& finding, std::span<const Related> related) {
        std::string message = as_message(finding.message);
        if (!finding.help.empty()) message += "\nhelp: " + as_message(finding.help);
        for (std::size_t i = 0; i < related.size(); ++i) {
            message += fmt::format("{}[{}]({})", i == 0 ? "\nsee: " : ", ", as_message(related[i].message), i + 1);
        }
        return message;
    }

    void write_related(std::span<const Related> places) {
        std::size_t id = 0;
        json_["relatedLocations"].objects(places, [&](const Related& place) {
            json_["id"].number(++id);
            write_physical_location(place.where);
            write_text("message", as_message(place.message));
        });
    }

    void write_fix(const Fix& fix, FileId file) {
        write_text("description", as_message(fix.title) + (fix.is_safe ? "" : " (changes behaviour)"));
        write_only_item("artifactChanges", [&] {
            write_artifact(file);
            json_["replacements"].objects(fix.edits, [&](const Edit& edit) {
                write_region("deletedRegion", {file, edit.span});
                write_text("insertedContent", edit.replacement);
            });
        });
    }

    void write_gap(const NotChecked& gap) {
        json_["level"].string(options_.is_required(gap) ? "warning" : "note");
        write_text("message", as_message(fmt::format("not checked: {}{}{}", gap.object, gap.object.empty() ? "" : ": ",
                                                     gap.reason)));
        json_["associatedRule"].object([&] {
            json_["id"].string(gap.rule);
            json_["index"].number(rule_indexes_.at(gap.rule));
        });
        write_only_item("locations", [&] {
            json_["physicalLocation"].object([&] { write_artifact(gap.where.file); });
            write_logical_location(gap.object);
        });
    }

    void write_unread(FileId file) {
        json_["level"].string("note");
        write_text("message", as_message("not read: " + results_.files[index_of(file)].unread));
        write_only_item("locations", [&] { json_["physicalLocation"].object([&] { write_artifact(file); }); });
    }

    void write_overflow() {
        json_["level"].string("warning");
        write_text("message", fmt::format("only the {} most severe of {} findings are listed, which is as many as "
                                          "GitHub accepts; --format json lists them all",
                                          findings_.size(), results_.findings.size()));
    }

    void write_physical_location(Location where) {
        json_["physicalLocation"].object([&] {
            write_artifact(where.file);
            write_region("region", where);
        });
    }

    void write_logical_location(std::string_view object) {
        if (object.empty()) return;
        write_only_item("logicalLocations", [&] { json_["fullyQualifiedName"].string(object); });
    }

    void write_artifact(FileId file) {
        json_["artifactLocation"].object([&] {
            json_["uri"].string(percent_encoded(results_.files[index_of(file)].repository_path));
            json_["uriBaseId"].string("%SRCROOT%");
        });
    }

    void write_region(std::string_view key, Location where) {
        const Position begin = results_.begin_of(where);
        const Position end = results_.end_of(where);
        json_[key].object([&] {
            json_["startLine"].number(begin.line);
            json_["startColumn"].number(begin.column);
            json_["endLine"].number(end.line);
            json_["endColumn"].number(end.column);
        });
    }

    void write_text(std::string_view key, std::string_view text) {
        json_[key].object([&] { json_["text"].string(text); });
    }

    /// An array of one object.
    template <class WriteMembers>
    void write_only_item(std::string_view key, const WriteMembers& write_members) {
        json_[key].array([&] { json_.object(write_members); });
    }

    const Results& results_;
    const ReportOptions& options_;
    std::vector<const Finding*> findings_;
    /// As many as the limit leaves room for.
    std::span<const SuppressedFinding> suppressed_;
    /// Only the rules that the report mentions.
    std::map<std::string_view, std::size_t> rule_indexes_;
    JsonWriter json_{6};
};

}  // namespace

std::string sarif_report(const Results& results, const ReportOptions& options) {
    return SarifWriter(results, options).write();
}

}  // namespace loadlint
