#pragma once

#include <optional>
#include <string>
#include <vector>

#include "source/documents/workbook/element_stream.h"

namespace loadlint {

/// Spells a workbook's cells so that each can be read in one way only.
class CellTexts {
public:
    /// Throws `ReadError`, as does `of`.
    explicit CellTexts(ZipArchive& archive);

    std::string of(pugi::xml_node cell);

private:
    void read_styles(ZipArchive& archive, const ZipArchive::Entry& styles);
    const std::string& shared_string(std::size_t index);
    std::string number_text(pugi::xml_node value, std::size_t style) const;

    std::optional<ElementStream> unread_strings_;
    std::vector<std::string> strings_;
    /// For each cell style: it shows a number as a date or a time.
    std::vector<bool> shows_moment_;
    bool counts_from_1904_ = false;
};

}  // namespace loadlint
