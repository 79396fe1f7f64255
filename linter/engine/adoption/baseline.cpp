#include "engine/adoption/baseline.h"

#include <fmt/format.h>

#include "source/documents/json.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/git_leftovers.h"
#include "source/line_index.h"
#include "source/platform.h"
#include "source/text.h"

namespace loadlint {
namespace {

BaselineEntry entry_from(const Json& item) {
    const auto text_of = [&](std::string_view key) { return std::string(item[key].string()); };
    BaselineEntry entry{text_of("project"),     text_of("rule"),   text_of("object"), {},
                        text_of("fingerprint"), text_of("context")};
    if (entry.rule.empty() || entry.fingerprint.empty())
        throw ReadError(item.span, "an entry lacks its `rule` or its `fingerprint`");
    for (const Level level : {Level::note, Level::warning, Level::error}) {
        if (text_of("level") == name_of(level)) entry.level = level;
    }
    if (!entry.level && !text_of("level").empty())
        throw ReadError(item.span, "an entry's `level` is none of note, warning and error");
    for (const Json& path : item["paths"]) entry.paths.emplace_back(path.string());
    return entry;
}

std::vector<BaselineEntry> entries_from(const Json& root) {
    const std::optional<std::int64_t> version = root["version"].integer();
    if (version > baseline_version) {
        throw ReadError(root["version"].span,
                        fmt::format("it has format version {}, which needs a newer loadlint", *version));
    }
    if (version != baseline_version || !root["accepted"].is_array())
        throw ReadError({}, "it is no baseline, since it lacks `version` or `accepted`");
    std::vector<BaselineEntry> entries;
    for (const Json& item : root["accepted"]) entries.push_back(entry_from(item));
    return entries;
}

}  // namespace

std::vector<BaselineEntry> read_baseline(const std::filesystem::path& file, const ReadBytes& read) {
    std::string text;
    try {
        text = decode_text(read(file)).text;
        require_no_git_leftovers(text);
        const JsonDocument document(text);
        const std::string_view rest = trim(std::string_view(text).substr(document.root().span.end));
        if (!rest.empty()) throw ReadError(Span::of(rest, text), "text follows its end");
        return entries_from(document.root());
    } catch (const ReadError& error) {
        const std::string name = as_seen_from_here(std::filesystem::absolute(file).lexically_normal());
        const std::string line =
            error.span.begin == 0 ? "" : fmt::format(":{}", LineIndex(text).line_of(error.span.begin));
        throw UsageError(
            fmt::format("cannot read the baseline {}{}: {}; restore it, or write a new one with "
                        "`loadlint check --write-baseline {}`",
                        name, line, error.what(), name));
    }
}

std::string project_in_baseline(const std::filesystem::path& root, const std::filesystem::path& file) {
    const auto folder = platform::real_path(std::filesystem::absolute(file).parent_path());
    return root.lexically_proximate(folder).generic_string();
}

Baseline::Baseline(const std::filesystem::path& path, const std::filesystem::path& root, const ReadBytes& read)
    : file(path) {
    std::vector<BaselineEntry> all = read_baseline(path, read);
    const std::string project = project_in_baseline(root, path);
    for (BaselineEntry& entry : all) {
        if (!entry.project.empty() && entry.project != project) continue;
        if (by_fingerprint.try_emplace(entry.fingerprint, entries.size()).second) entries.push_back(std::move(entry));
    }
}

}  // namespace loadlint
