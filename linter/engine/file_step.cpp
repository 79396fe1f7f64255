#include "engine/file_step.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "analysis/effects/summaries.h"
#include "analysis/loops/sketches.h"
#include "analysis/zones/collect/collect.h"
#include "engine/loose_code.h"
#include "engine/sort_by.h"
#include "engine/unread_definitions.h"
#include "model/file_model.h"
#include "model/hdi.h"
#include "readers/file_names.h"
#include "readers/read_file.h"
#include "semantic/binder.h"
#include "semantic/containers/containers.h"
#include "semantic/routine_symbols.h"
#include "source/documents/workbook/workbook.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/hash.h"
#include "source/paths.h"
#include "source/secrets.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Without blanks and letter case, so that reformatting keeps a fingerprint.
std::string normalised(std::string_view code) {
    constexpr std::size_t enough = 200;
    std::string result;
    for (std::size_t i = 0; i < code.size() && result.size() < enough; ++i) {
        if (!is_blank(code[i])) result += upper(code[i]);
    }
    return result;
}

void run_file_checks(FileModel& file, const RuleSet& rules, FileResult& result) {
    for (const RuleSet::Active& active : rules.active()) {
        const Rule& rule = *active.entry->rule;
        Report report(active.entry->name, result.findings, result.not_checked);
        for (const Gap& gap : file.gaps) {
            if (std::ranges::count(rule.needs, gap.input) > 0) report.not_checked(gap.where, gap.object, gap.reason);
        }
        if (rule.check_file != nullptr) rule.check_file(file, report);
        if (rule.check_routine == nullptr) continue;
        for (const Routine& routine : file.routines) {
            if (!routine.is_generated || rule.checks_generated) rule.check_routine(routine, file, report);
        }
    }
    for (const Collector collect : rules.collectors()) collect(file, file.facts);
}

/// Of ABAP only the loops are read. They are taken out before a rule on SQL can see them.
void collect_and_drop_abap(FileModel& file, const RuleSet& rules) {
    if (file.routines.empty() || file.routines.back().language != Language::abap) return;
    FileModel abap{file.id, file.path, file.text, file.settings};
    for (; !file.routines.empty() && file.routines.back().language == Language::abap; file.routines.pop_back())
        abap.routines.push_front(std::move(file.routines.back()));
    for (const Collector collect : rules.collectors()) {
        if (collect == collect_summaries || collect == collect_loops) collect(abap, file.facts);
    }
}

constexpr std::string_view unreadable_rule = "unreadable-file";

std::string file_name_of(const FileInput& input) {
    return std::string(base_name(input.path));
}

FileResult unreadable(const FileInput& input, const ReadError& error, const RuleSet& rules) {
    FileResult result{.kind = "unreadable"};
    result.definitions.add(UnreadDefinitions{{input.id, error.span}, "cannot be read"});
    Report report(unreadable_rule, result.findings, result.not_checked);
    const Location where{input.id, error.span};
    const std::string name = file_name_of(input);
    const std::string message = fmt::format("{} cannot be read: {}", name, error.what());
    if (rules.has(unreadable_rule)) {
        report.add({where, name, message, "nothing in this file was checked; mend it or export it again",
                    std::string(input.path)});
    } else {
        report.not_checked(where, name, message);
    }
    return result;
}

/// Also true if not even the start can be read.
bool may_start_like_ours(const FileInput& input, const std::filesystem::path& path) {
    constexpr std::size_t enough = std::size_t{1} << 20U;
    try {
        return starts_like_ours(input.path, read_first_bytes(path, enough), *input.settings);
    } catch (const ReadError&) {
        return true;
    }
}

bool points_elsewhere(const Finding& finding) {
    return std::ranges::any_of(finding.related,
                               [&](const Related& related) { return related.where.file != finding.where.file; });
}

Facts compacted(Facts facts) {
    for (Facts::Packed& packed : facts.by_type) packed.bytes.own.shrink_to_fit();
    return facts;
}

void note_unread_definitions(FileModel& file) {
    if (!file.unread.empty()) {
        file.definitions.add(definitions_of_unread(file.id, file.unread));
    } else if (!file.definitions.has<Symbol>() && !file.syntax_faults.empty()) {
        file.definitions.add(UnreadDefinitions{file.at(file.syntax_faults.front().span), "does not parse"});
    }
}

/// `file` has been read whole.
FileResult bind_and_check(FileModel& file, const RuleSet& rules, const SymbolIndex* index) {
    FileResult result{.unread = file.unread};
    if (file.kind.empty()) return result;
    collect_and_drop_abap(file, rules);
    Binder binder(file, index);
    binder.bind_all();
    run_file_checks(file, rules, result);

    for (Finding& finding : result.findings) {
        if (finding.construct.empty()) finding.construct = normalised(finding.where.span.in(file.text));
        if (file.is_export) finding.fix.reset();
    }
    excuse_drafts(file, result.findings);
    // Sorted here, in parallel, the findings of all files are mostly in order already.
    sort_by(result.findings,
            [](const Finding& finding) { return std::tie(finding.where.span.begin, finding.rule, finding.message); });
    read_ignore_comments(file, result.suppressions);
    read_analyzer_pragmas(file, result.suppressions);
    result.parses = file.syntax_faults.empty();
    result.kind = std::move(file.kind);
    result.is_export = file.is_export;
    result.has_caller_paths = file.has_caller_paths;
    result.text_hash = file.is_export ? 0 : hash_of(file.text);
    result.facts = compacted(std::move(file.facts));
    result.dependencies = file.symbols->take_dependencies();
    result.dependencies.is_tied_to_index |= std::ranges::any_of(result.findings, points_elsewhere);

    return result;
}

}  // namespace

FileResult index_text(const FileInput& input, std::string_view text, const RuleSet& rules) {
    FileModel file{input.id, input.path, text, input.settings, true};
    try {
        read_file(file);
        FileResult result{.kind = file.kind, .awaits_binding = true};
        if (!file.is_abridged && file.routines.empty()) result = bind_and_check(file, rules, nullptr);
        if (result.awaits_binding) zones::define_further_zone(file);
        define_routines(file);
        note_unread_definitions(file);
        result.definitions = compacted(std::move(file.definitions));
        return result;
    } catch (const ReadError& error) {
        return unreadable(input, error, rules);
    }
}

FileResult check_text(const FileInput& input, std::string_view text, const RuleSet& rules, const SymbolIndex* symbols) {
    FileModel file{input.id, input.path, text, input.settings};
    file.is_indexed = true;
    if (symbols != nullptr) file.name_space = symbols->containers().namespace_of(file.id).value_or("");
    try {
        if (symbols != nullptr && symbols->data_file(file.id) != nullptr) {
            file.kind = "hdi-data";
        } else {
            read_file(file);
        }
        return bind_and_check(file, rules, symbols);
    } catch (const ReadError& error) {
        return unreadable(input, error, rules);
    }
}

FileResult unreadable_if_ours(const FileInput& input, const std::filesystem::path& path, const ReadError& error,
                              const RuleSet& rules) {
    if (use_of_suffix(suffix_of(input.path)) == nullptr) return {.unread = unread_reason_by_name(input.path)};
    const bool is_our_workbook = dynamic_cast<const WorkbookError*>(&error) != nullptr;
    if (is_our_workbook || is_ours_by_name(input.path) || may_start_like_ours(input, path)) {
        return unreadable(input, error, rules);
    }
    // What a damaged workbook held is often lost with its end.
    FileResult result;
    if (suffix_of(input.path) == "xlsx") {
        Report(unreadable_rule, result.findings, result.not_checked)
            .not_checked(
                {input.id, {}}, file_name_of(input),
                fmt::format("{}, and nothing shows whether it held a table that loadlint reads", error.what()));
    }
    return result;
}

}  // namespace loadlint
