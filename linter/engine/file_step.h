#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/adoption/suppression.h"
#include "engine/rule_set.h"
#include "model/facts.h"
#include "model/finding.h"
#include "model/settings.h"
#include "readers/read_file.h"
#include "semantic/file_symbols.h"

namespace loadlint {

/// All that remains of a file after the per-file step. It depends on nothing but the file's name and text, its
/// settings, the rule set and its `dependencies`.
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
    /// As in `FileModel`.
    bool has_caller_paths = false;
    std::string unread;

    Facts definitions;
    /// Only the index step has run, and `check_text` must follow.
    bool awaits_binding = false;
    Dependencies dependencies;
};

struct FileInput {
    FileId id{};
    /// Relative to the project root.
    std::string_view path;
    const Settings* settings = nullptr;
};

// Both steps are thread-safe, and free the file's trees.

/// The index step: reads what the text defines. A file without code is checked at once.
FileResult index_text(const FileInput& input, std::string_view text, const RuleSet& rules);
/// The bind step: reads the text, binds it to `symbols`, and runs the file checks. The result lacks the `definitions`.
FileResult check_text(const FileInput& input, std::string_view text, const RuleSet& rules,
                      const SymbolIndex* symbols = nullptr);

/// The result for a file that could not be opened, decoded or held in memory. A data file past the size limit, or a
/// pom.xml in a broken encoding, must not fail the gate, so the start of the file at `path` decides.
FileResult unreadable_if_ours(const FileInput& input, const std::filesystem::path& path, const class ReadError& error,
                              const RuleSet& rules);

}  // namespace loadlint
