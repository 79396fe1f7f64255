// The libFuzzer targets, in one program. LOADLINT_FUZZ_TARGET picks one: `cron`, `configuration`, `framing`, or the
// suffix of the files that a reader takes.
#include <cstdlib>
#include <deque>
#include <sstream>

#include "analysis/schedules/cron.h"
#include "engine/file_step.h"
#include "lsp/inbox.h"
#include "model/project.h"
#include "source/errors.h"

namespace loadlint {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void fuzz_cron(const std::string& text) {
    for (const CronDialect dialect : {CronDialect::five_fields, CronDialect::hana}) {
        const auto parsed = parse_cron(text, dialect);
        if (const auto* fault = std::get_if<CronFault>(&parsed)) require(fault->span.end <= text.size());
        const auto* cron = std::get_if<Cron>(&parsed);
        if (const auto gaps = cron != nullptr ? cron->gaps() : std::nullopt) require(gaps->shortest <= gaps->longest);
    }
}

void fuzz_framing(const std::string& bytes) {
    std::istringstream in(bytes);
    lsp::Inbox inbox(in);
    while (const auto message = inbox.take()) require(message->error || message->content.is_object());
}

RuleSet every_rule() {
    std::vector<std::string> names;
    for (const RuleEntry& entry : all_rules()) names.emplace_back(entry.name);
    return {{}, names, {}};
}

struct Source {
    std::string path;
    std::string text;
};

/// Both steps, on a project whose first file is the input.
void fuzz_project(const std::vector<Source>& sources) {
    static const RuleSet rules = every_rule();
    const Settings settings;
    const auto input_of = [&](std::size_t i) {
        return FileInput{FileId{static_cast<std::uint32_t>(i)}, sources[i].path, &settings};
    };
    std::deque<FileResult> indexed;
    std::vector<ProjectFile> files;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        indexed.push_back(index_text(input_of(i), sources[i].text, rules));
        files.push_back({sources[i].path, {}, &settings, nullptr, &indexed.back().definitions});
    }
    const Project definitions(files);
    const SymbolIndex symbols(definitions);
    std::deque<FileResult> checked;
    for (std::size_t i = 0; i < sources.size(); ++i)
        files[i].facts = &checked.emplace_back(check_text(input_of(i), sources[i].text, rules, &symbols)).facts;
    const Project project(files, &symbols);
    FileResult& result = checked.front();
    for (const RuleSet::Active& active : rules.active()) {
        Report report(active.entry->name, result.findings, result.not_checked);
        if (active.entry->rule->check_project != nullptr) active.entry->rule->check_project(project, report);
    }
    for (const Finding& finding : result.findings) {
        const auto& [file, span] = finding.where;
        require(span.begin <= span.end && span.begin <= sources[index_of(file)].text.size());
    }
}

/// HDI's files are read inside a container. `imported` is the CSV file of its import.
void fuzz_reader(std::string bytes, const std::string& target) {
    std::string text = readable_text(std::move(bytes));
    if (!target.starts_with("hd") && target != "imported") return fuzz_project({{"input." + target, std::move(text)}});
    const std::string name = target == "imported"        ? "rows.csv"
                             : target.starts_with("hdi") ? "." + target
                                                         : "a." + target;
    fuzz_project({{"src/in/" + name, std::move(text)},
                  {"src/.hdiconfig", R"({"file_suffixes": {"*": {"plugin_name": "any"}}})"},
                  {"src/T.hdbtable", "COLUMN TABLE T (ID INTEGER PRIMARY KEY, NAME NVARCHAR(9))"},
                  {"src/T.hdbtabledata", R"({"imports": [{"target_table": "T", "column_mappings": {"ID": 1},
                      "source_data": {"file_name": "rows.csv", "has_header": true},
                      "import_settings": {"import_columns": ["ID", "NAME"]}}]})"}});
}

}  // namespace
}  // namespace loadlint

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace loadlint;
    static const char* const chosen = std::getenv("LOADLINT_FUZZ_TARGET");
    const std::string target = chosen != nullptr ? chosen : "sql";
    std::string bytes(reinterpret_cast<const char*>(data), size);
    try {
        if (target == "cron") {
            fuzz_cron(bytes);
        } else if (target == "configuration") {
            parse_configuration(bytes, "loadlint.toml");
        } else if (target == "framing") {
            fuzz_framing(bytes);
        } else {
            fuzz_reader(std::move(bytes), target);
        }
    } catch (const ReadError&) {
        return 0;
    } catch (const UsageError&) {
        return 0;
    }
    return 0;
}
