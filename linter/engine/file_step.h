#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/adoption/suppression.h"
#include "engine/rule_set.h"
#include "model/facts.h"
#include "model/finding.h"
#include "model/settings.h"

namespace loadlint {

/// All that remains of a file after the per-file step. It depends on nothing but the file's name and text, its
/// settings and the rule set.
struct FileResult {
    /// Empty if the file is none of ours.
    std::string kind;
    bool is_export = false;
    /// Equal for equal copies of a hand-written file. 0 for exports.
    std::uint64_t text_hash = 0;
    Facts facts;
    std::vector<Finding> findings;
    std::vector<NotChecked> not_checked;
    std::vector<Suppression> suppressions;
    /// Read without a syntax error, whichever rules are selected.
    bool parses = false;
};

struct FileInput {
    FileId id{};
    /// Relative to the project root.
    std::string_view path;
    const Settings* settings = nullptr;
};

/// The text of a file as readers and reports see it: decoded, with passwords masked. Throws `ReadError`.
/// `settings` matter only to a workbook, for the choice of its sheet.
std::string readable_text(std::string bytes, const Settings& settings = {});

/// The per-file step: reads the text, runs the file checks, keeps the facts and frees the trees. Thread-safe.
FileResult check_text(const FileInput& input, std::string_view text, const RuleSet& rules);

/// The result for a file that could not be opened, decoded or held in memory. A data file past the size limit, or a
/// pom.xml in a broken encoding, must not fail the gate, so the start of the file at `path` decides.
FileResult unreadable_if_ours(const FileInput& input, const std::filesystem::path& path, const class ReadError& error,
                              const RuleSet& rules);

}  // namespace loadlint
