#include "readers/read_file.h"

#include <algorithm>
#include <map>

#include "readers/format.h"
#include "source/documents/json.h"
#include "source/documents/table.h"
#include "source/documents/xml.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr const Formats* products[] = {&sqlscript::formats, &datasphere::formats, &bw::formats};

const CodeFormat* code_format_for(std::string_view suffix) {
    static const auto by_suffix = [] {
        std::map<std::string_view, const CodeFormat*> result;
        for (const Formats* product : products) {
            for (const CodeFormat& format : product->code) {
                for (const std::string_view word : words_of(format.suffixes)) result[word] = &format;
            }
        }
        return result;
    }();
    const auto found = by_suffix.find(suffix);
    return found == by_suffix.end() ? nullptr : found->second;
}

template <class Document>
void read_document(FileModel& file, std::span<const DocumentFormat<Document>> Formats::*formats) {
    std::optional<Document> document;
    for (const Formats* product : products) {
        for (const DocumentFormat<Document>& format : product->*formats) {
            if (!format.is_mentioned(file.text)) continue;
            if (!document) document.emplace(file.text);
            format.read(*document, file);
            if (!file.kind.empty()) return;
        }
    }
}

const TableFormat* table_format_for(const TableHeader& header) {
    for (const Formats* product : products) {
        for (const TableFormat& format : product->tables) {
            if (format.has_header(header)) return &format;
        }
    }
    return nullptr;
}

void read_table(FileModel& file) {
    const auto table =
        TableDocument::find(file.text, [](const TableHeader& header) { return table_format_for(header) != nullptr; });
    if (table) table_format_for(table->header())->read(*table, file);
}

}  // namespace

std::string suffix_of(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] != '.' ? std::string{} : lower(path.substr(dot + 1));
}

bool may_be_ours(std::string_view path) {
    const std::string suffix = suffix_of(path);
    return code_format_for(suffix) != nullptr ||
           is_one_of(suffix, {"json", "csn", "xml", "dtpa", "trfn", "adso", "csv", "tsv", "txt", "xls", "xlsx"});
}

bool is_ours_by_name(std::string_view path) {
    const std::string suffix = suffix_of(path);
    return code_format_for(suffix) != nullptr || is_one_of(suffix, {"dtpa", "trfn", "adso"});
}

void read_file(FileModel& file) {
    if (const CodeFormat* format = code_format_for(suffix_of(file.path))) return format->read(file);

    file.is_export = true;
    const std::string_view content = trim(file.text);
    if (content.starts_with('{') || content.starts_with('[')) return read_document(file, &Formats::json);
    if (content.starts_with('<')) return read_document(file, &Formats::xml);
    read_table(file);
}

}  // namespace loadlint
