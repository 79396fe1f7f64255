#include "engine/fixes/fixer.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "engine/project_step.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/hash.h"

namespace loadlint {
namespace {

class Fixer {
public:
    Fixer(Workspace& workspace, FixSafety safety) : workspace_(workspace), safety_(safety) {}

    /// False once nothing is left to do.
    bool run_round() {
        std::map<FileId, Draft> proposals = propose_all();
        for (const auto& [id, draft] : proposals) workspace_.update(id, draft.bytes);
        workspace_.refresh();
        for (auto& [id, draft] : proposals) {
            FixedFile& file = files_.at(id);
            if (workspace_.file(id).result.parses) {
                file.draft = std::move(draft);
            } else {
                file.obstacle = "the result would not parse";
                workspace_.update(id, file.draft.bytes);
            }
        }
        workspace_.refresh();
        return !proposals.empty();
    }

    std::vector<FixedFile> finish() && {
        std::vector<FixedFile> files;
        files.reserve(files_.size());
        for (auto& [id, file] : files_) files.push_back(std::move(file));
        return files;
    }

private:
    std::map<FileId, Draft> propose_all() {
        const Project project = workspace_.link();
        const Results results = judge(workspace_, project);
        std::map<FileId, Draft> proposals;
        for (const auto& [id, fixes] : fixes_by_file(results)) {
            if (auto draft = propose(id, project.settings(id), fixes)) proposals.emplace(id, std::move(*draft));
        }
        return proposals;
    }

    std::map<FileId, std::vector<const Fix*>> fixes_by_file(const Results& results) const {
        std::set<std::pair<std::string_view, Location>> silenced;
        for (const SuppressedFinding& item : results.suppressed)
            silenced.emplace(item.finding.rule, item.finding.where);

        std::map<FileId, std::vector<const Fix*>> fixes;
        for (const Finding& finding : results.findings) {
            const FileId id = finding.where.file;
            if (!finding.fix || (!finding.fix->is_safe && safety_ == FixSafety::safe_only)) continue;
            if (!workspace_.file(id).is_named || workspace_.file(id).result.is_export) continue;
            // One fix can mend several findings of its rule.
            const auto mends_silenced = [&](const Edit& edit) {
                return silenced.contains({finding.rule, {id, edit.span}});
            };
            if (std::ranges::none_of(finding.fix->edits, mends_silenced)) fixes[id].push_back(&*finding.fix);
        }
        return fixes;
    }

    std::optional<Draft> propose(FileId id, const Settings& settings, const std::vector<const Fix*>& fixes) {
        constexpr std::size_t most_rounds = 50;
        const auto [entry, is_new] = files_.try_emplace(id, FixedFile{id});
        FixedFile& file = entry->second;
        if (!file.obstacle.empty()) return std::nullopt;
        try {
            if (is_new) open(file, settings);
            if (++rounds_[id] > most_rounds) throw ReadError({}, "its fixes do not settle");
            Draft draft = with_fixes(file.draft, fixes);
            if (draft.fix_count == file.draft.fix_count) throw ReadError({}, "a fix would change a password");
            return draft;
        } catch (const ReadError& error) {
            file.obstacle = error.what();
            return std::nullopt;
        }
    }

    void open(FixedFile& file, const Settings& settings) const {
        const FileResult& result = workspace_.file(file.id).result;
        if (!result.parses) throw ReadError({}, "it has a syntax error");
        file.draft.bytes = file.original_bytes = workspace_.bytes_of(file.id);
        file.draft.configured_encoding = settings.encoding;
        if (hash_of(readable_text(file.original_bytes, settings)) != result.text_hash)
            throw ReadError({}, "it changed while it was being checked");
    }

    Workspace& workspace_;
    FixSafety safety_;
    std::map<FileId, FixedFile> files_;
    std::map<FileId, std::size_t> rounds_;
};

}  // namespace

std::vector<FixedFile> fix_in_memory(Workspace& workspace, FixSafety safety) {
    Fixer fixer(workspace, safety);
    while (fixer.run_round()) continue;
    return std::move(fixer).finish();
}

void save(const FixedFile& fixed, const Workspace& workspace) {
    const std::string path = workspace.shown_path_of(fixed.id);
    try {
        const std::string current = read_bytes(path);
        // It may have been fixed already, through a link.
        if (current == fixed.draft.bytes) return;
        if (current != fixed.original_bytes) throw ReadError({}, "it changed while it was being fixed");
    } catch (const ReadError& error) {
        throw UsageError(fmt::format("cannot write {}: {}", path, error.what()));
    }
    write_atomically(path, fixed.draft.bytes);
}

}  // namespace loadlint
