#include "readers/read_file.h"

#include <algorithm>
#include <functional>
#include <map>

#include "readers/format.h"
#include "source/documents/data_preview.h"
#include "source/documents/json.h"
#include "source/documents/table.h"
#include "source/documents/workbook/salvage.h"
#include "source/documents/workbook/workbook.h"
#include "source/documents/xml.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/git_leftovers.h"
#include "source/paths.h"
#include "source/secrets.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr const Formats* products[] = {&sqlscript::formats, &datasphere::formats, &bw::formats, &dataservices::formats,
                                       &cds::formats,       &jobs::formats,       &slt::formats};

/// Several products can share a suffix.
List<const CodeFormat*> code_formats_for(std::string_view suffix) {
    static const auto by_suffix = [] {
        std::map<std::string_view, std::vector<const CodeFormat*>> result;
        for (const Formats* product : products) {
            for (const CodeFormat& format : product->code) {
                for (const std::string_view word : words_of(format.suffixes)) result[word].push_back(&format);
            }
        }
        return result;
    }();
    const auto found = by_suffix.find(suffix);
    return found == by_suffix.end() ? List<const CodeFormat*>{} : found->second;
}

/// `start`, if given, is where the document begins in the file.
template <class Document, class... Start>
void read_document(FileModel& file, std::span<const DocumentFormat<Document>> Formats::*formats, Start... start) {
    std::optional<Document> document;
    for (const Formats* product : products) {
        for (const DocumentFormat<Document>& format : product->*formats) {
            if (!format.is_mentioned(file.text.substr(start...))) continue;
            if (!document) document.emplace(file.text, start...);
            format.read(*document, file);
            if (!file.kind.empty()) return;
        }
    }
}

const TableFormat* table_format_for(const TableHeader& header, const Settings& settings) {
    for (const Formats* product : products) {
        for (const TableFormat& format : product->tables) {
            if (format.has_header(header, settings)) return &format;
        }
    }
    return nullptr;
}

TableDocument::HeaderTest is_known_header(const Settings& settings) {
    return [&settings](const TableHeader& header) { return table_format_for(header, settings) != nullptr; };
}

void read_table(const std::optional<TableDocument>& table, FileModel& file) {
    if (table) table_format_for(table->header(), *file.settings)->read(*table, file);
}

void read_xml(FileModel& file, std::size_t start) {
    if (!mentions_data_preview(file.text.substr(start))) return read_document(file, &Formats::xml, start);
    const XmlDocument xml(file.text, start);
    read_table(data_preview_table(xml, is_known_header(*file.settings)), file);
}

bool is_bw_suffix(std::string_view suffix) {
    return is_one_of(suffix, {"dtpa", "trfn", "adso"});
}

bool is_table_suffix(std::string_view suffix) {
    return is_one_of(suffix, {"csv", "tsv", "txt", "xls", "xlsx"});
}

/// No other program's files have it.
bool is_our_suffix(std::string_view suffix) {
    return !code_formats_for(suffix).empty() || is_bw_suffix(suffix) || suffix == "csn";
}

/// Saved tool output can have a summary or HTTP headers above the document.
void read_xml_after_text(FileModel& file, bool is_like_json) {
    constexpr std::size_t longest_summary = std::size_t{64} << 10;
    const std::size_t start = file.text.substr(0, longest_summary).find("<?xml");
    if (start == std::string_view::npos) return;
    // XML in a JSON string is escaped, and never starts a line.
    if (!is_like_json || file.text[start - 1] == '\n') read_xml(file, start);
}

void read_export(FileModel& file) {
    const std::string_view content = trim(file.text);
    if (content.starts_with('<')) return read_xml(file, 0);
    // By suffix too, so that an export with a comment above it is reported rather than passed over.
    const bool is_like_json = content.starts_with('{') || content.starts_with('[') || suffix_of(file.path) == "json";
    if (is_like_json) {
        read_document(file, &Formats::json);
    } else {
        read_table(TableDocument::find(file.text, is_known_header(*file.settings)), file);
    }
    if (file.kind.empty()) read_xml_after_text(file, is_like_json);
}

void read_content(FileModel& file) {
    const List<const CodeFormat*> code_formats = code_formats_for(suffix_of(file.path));
    for (const CodeFormat* format : code_formats) {
        if (file.kind.empty()) format->read(file);
    }
    if (!code_formats.empty()) return;

    file.is_export = true;
    read_export(file);
    if (!file.kind.empty() || !is_bw_suffix(suffix_of(file.path))) return;
    // Typically the logon page or the error that the server sent in the document's place.
    throw ReadError({}, trim(file.text).empty() ? "it is empty" : "it is not the BW document that its suffix promises");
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

bool has_known_table(std::string_view text, const Settings& settings) {
    return TableDocument::find(text, is_known_header(settings)).has_value();
}

/// As `RSBKDTP.csv` and `prod_tbtco_2026.xlsx` are.
bool is_named_after_sap_table(std::string_view path) {
    std::string name = '_' + upper(base_name(path));
    std::ranges::replace_if(name, std::not_fn(is_letter), '_');
    constexpr std::string_view tables[] = {"_RSBKDTP_",      "_RSDODSO_",        "_RSDODSOIOBJ_",   "_RSPCCHAIN_",
                                           "_RSPCLOGCHAIN_", "_RSPCPROCESSLOG_", "_RSTRAN_",        "_RSTRANFIELD_",
                                           "_RSTRANRULE_",   "_TBTCO_",          "_DMC_MT_TABLES_", "_IUUC_TABLES_"};
    return std::ranges::any_of(tables, [&](std::string_view table) { return contains(name, table); });
}

}  // namespace

std::string suffix_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] != '.' ? std::string{} : lower(path.substr(dot + 1));
}

bool may_be_ours(std::string_view path) {
    const std::string suffix = suffix_of(path);
    return is_our_suffix(suffix) || is_table_suffix(suffix) || suffix == "json" || suffix == "xml";
}

bool is_ours_by_name(std::string_view path) {
    const std::string suffix = suffix_of(path);
    return is_our_suffix(suffix) || (is_table_suffix(suffix) && is_named_after_sap_table(path));
}

std::string readable_text(std::string bytes, const Settings& settings) {
    const auto is_ours = [&](std::string_view top) { return has_known_table(top, settings); };
    std::string text = is_zip(bytes) ? sheet_as_text(bytes, is_ours) : decode_text(std::move(bytes)).text;
    mask_secrets(text);
    return text;
}

bool starts_like_ours(std::string_view path, std::string first_bytes, const Settings& settings) {
    if (is_zip(first_bytes)) return has_known_table(salvage_first_texts(first_bytes), settings);
    // Readers recognise a file by words in ASCII, which these bytes hide in UTF-16.
    std::erase_if(first_bytes, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
    return is_recognised(path, first_bytes, settings);
}

void read_file(FileModel& file) {
    if (is_lfs_pointer(file.text) && is_ours_by_name(file.path)) throw lfs_pointer_error();
    const std::optional<MergeConflict> conflict = find_merge_conflict(file.text);
    if (!conflict) return read_content(file);
    if (!is_recognised(file.path, conflict->first_side, *file.settings)) return;
    // Code that parses has the markers in a comment or a string. Of ABAP, though, only the SQL is parsed.
    if (code_formats_for(suffix_of(file.path)).empty() || suffix_of(file.path) == "abap")
        throw ReadError(conflict->error);
    try {
        read_content(file);
    } catch (const ReadError&) {
        throw ReadError(conflict->error);
    }
    if (file.kind.empty() || file.is_export || !file.syntax_faults.empty()) throw ReadError(conflict->error);
}

}  // namespace loadlint
