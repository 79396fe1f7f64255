#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "readers/format.h"

/// What a file's name says about its content.
namespace loadlint {

/// The readers of one suffix. Several products can share it.
struct SuffixUse {
    std::vector<const CodeFormat*> code_formats;
    /// It is among some product's `document_suffixes`.
    bool promises_document = false;
    bool may_be_table = false;
};

/// Null if no reader takes the suffix.
const SuffixUse* use_of_suffix(std::string_view suffix);

/// Every suffix that a reader takes, sorted.
std::vector<std::string_view> reader_suffixes();

/// The SAP table that a download is named after, as `RSBKDTP.csv` and `prod_tbtco_2026.xlsx` are. Empty if none.
std::string_view table_named_in(std::string_view name);
/// The SAP table behind a download in a form that no reader takes, such as `RSBKDTP.MHTML`. Empty for other files.
std::string_view unusable_download_in(std::string_view path);

/// The reason to list a file of this name as unread, if no reader takes it. Empty if the name does not promise load
/// logic or definitions.
std::string unread_reason_by_name(std::string_view path);

}  // namespace loadlint
