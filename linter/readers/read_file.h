#pragma once

#include <string>
#include <string_view>

#include "model/file_model.h"

namespace loadlint {

/// The suffix of `path` in lower case, without the dot.
std::string suffix_of(std::string_view path);

/// Whether a file of this name could be one of ours, and so is worth opening.
bool may_be_ours(std::string_view path);

/// Whether the name alone says that it is ours, so that failing to open or decode it must be reported.
bool is_ours_by_name(std::string_view path);

/// The text of a file as readers and reports see it: decoded, with passwords masked. Of an `.xlsx` file, that is the
/// sheets that hold a table of ours. Throws `ReadError`.
std::string readable_text(std::string bytes, const Settings& settings = {});

/// Whether the start of a file that cannot be read as a whole shows it to be one of ours.
bool starts_like_ours(std::string_view path, std::string first_bytes, const Settings& settings);

/// Hands `file.text` to the reader that recognises it. If none does, `file.kind` stays empty, and `file.unread`
/// says why if the file holds load logic or definitions all the same. Throws `ReadError`.
void read_file(FileModel& file);

}  // namespace loadlint
