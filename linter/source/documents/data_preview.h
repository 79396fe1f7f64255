#pragma once

#include <optional>
#include <string_view>

#include "source/documents/table.h"
#include "source/documents/xml.h"

namespace loadlint {

/// Whether the text may be an answer of ADT's data preview.
bool mentions_data_preview(std::string_view text);

/// Its table, if the header passes `is_wanted`. The cells point into `xml`, and a row is placed at its first cell.
/// Throws `ReadError`.
std::optional<TableDocument> data_preview_table(const XmlDocument& xml, const TableDocument::HeaderTest& is_wanted);

}  // namespace loadlint
