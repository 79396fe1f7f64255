#include "readers/read_file.h"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "readers/file_names.h"
#include "readers/hdi/side_files.h"
#include "readers/read_export.h"
#include "source/documents/table.h"
#include "source/documents/workbook/workbook.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/git_leftovers.h"
#include "source/secrets.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

void read_content(FileModel& file) {
    const SuffixUse* use = use_of_suffix(suffix_of(file.path));
    if (use == nullptr) return;
    // Both Datasphere and CAP write `.csn` files, so that suffix has exports as well as a code format.
    if (use->code_formats.empty() || use->promises_document) read_export(file);
    for (const CodeFormat* format : use->code_formats) {
        if (file.kind.empty()) format->read(file);
    }
}

bool is_recognised(std::string_view path, std::string_view text, const Settings& settings) {
    FileModel file{{}, path, text, &settings};
    try {
        read_content(file);
    } catch (const ReadError&) {
        return true;
    }
    return !file.kind.empty();
}

void read_unless_left_by_git(FileModel& file) {
    if (is_lfs_pointer(file.text) && is_ours_by_name(file.path)) throw lfs_pointer_error();
    const std::optional<MergeConflict> conflict = find_merge_conflict(file.text);
    if (!conflict) return read_content(file);
    if (!is_recognised(file.path, conflict->first_side, *file.settings)) return;
    // Code that parses has the markers in a comment or a string. Of ABAP, though, only the SQL is parsed.
    const std::string suffix = suffix_of(file.path);
    if (use_of_suffix(suffix)->code_formats.empty() || suffix == "abap") throw ReadError(conflict->error);
    try {
        read_content(file);
    } catch (const ReadError&) {
        throw ReadError(conflict->error);
    }
    if (file.kind.empty() || file.is_export || !file.syntax_faults.empty()) throw ReadError(conflict->error);
}

/// The name in the title of an SE16 list, if there is one.
std::string title_of_list(std::string_view top) {
    std::string title;
    TableDocument::find(top, [&](const TableHeader& header) {
        title = header.table_name;
        return !title.empty();
    });
    return title;
}

/// The sheets that are only named after a table of ours come last, so that they move no line.
std::string workbook_text(std::string_view bytes, const Settings& settings) {
    std::vector<std::optional<std::string>> titles_of_unused;
    std::string text = sheets_as_text(bytes, [&](std::string_view top) {
        const bool is_ours = has_known_table(top, settings);
        titles_of_unused.push_back(is_ours ? std::nullopt : std::optional(title_of_list(top)));
        return is_ours;
    });
    const std::vector<std::string> names = sheet_names(bytes);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<std::string>& title = titles_of_unused[i];
        const std::string_view table = title ? table_named_in(fmt::format("{} {}", *title, names[i])) : "";
        if (!table.empty()) text += fmt::format("{}{}{}", sheet_separator, unusable_sheet_mark, table);
    }
    return text;
}

}  // namespace

std::string readable_text(std::string bytes, const Settings& settings) {
    std::string text =
        is_zip(bytes) ? workbook_text(bytes, settings) : decode_text(std::move(bytes), settings.encoding).text;
    mask_secrets(text);
    return text;
}

bool starts_like_ours(std::string_view path, std::string first_bytes, const Settings& settings) {
    if (is_zip(first_bytes)) return false;
    // Readers recognise a file by words in ASCII, which these bytes hide in UTF-16.
    std::erase_if(first_bytes, [](char c) { return c == '\0' || !is_ascii(c); });
    return is_recognised(path, first_bytes, settings);
}

void read_file(FileModel& file) {
    if (hdi::read_side_file(file)) return;
    read_unless_left_by_git(file);
    if (file.kind.empty() && file.unread.empty()) file.unread = unread_reason_by_name(file.path);
}

}  // namespace loadlint
