// The libFuzzer targets, in one program. LOADLINT_FUZZ_TARGET picks one: `cron`, `configuration`, `framing`, or the
// suffix of the files that a reader takes.
#include <cstdlib>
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

/// Both steps, on a project of one file.
void fuzz_reader(std::string bytes, const std::string& path) {
    static const RuleSet rules = every_rule();
    const Settings settings;
    const std::string text = readable_text(std::move(bytes));
    const FileResult indexed = index_text({{}, path, &settings}, text, rules);
    const Project definitions({{path, {}, &settings, nullptr, &indexed.definitions}});
    const SymbolIndex symbols(definitions);
    FileResult result = check_text({{}, path, &settings}, text, rules, &symbols);
    const Project project({{path, {}, &settings, &result.facts, &indexed.definitions}}, &symbols);
    for (const RuleSet::Active& active : rules.active()) {
        Report report(active.entry->name, result.findings, result.not_checked);
        if (active.entry->rule->check_project != nullptr) active.entry->rule->check_project(project, report);
    }
    for (const Finding& finding : result.findings)
        require(finding.where.span.begin <= finding.where.span.end && finding.where.span.begin <= text.size());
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
            fuzz_reader(std::move(bytes), "input." + target);
        }
    } catch (const ReadError&) {
        return 0;
    } catch (const UsageError&) {
        return 0;
    }
    return 0;
}
