#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ide/names/named_file.h"
#include "source/duration.h"

namespace loadlint::ide {

/// What there is to say about a name or a cron. All of it is plain text, and may hold the user's.
struct Hover {
    Span span;
    /// SQL; may be empty.
    std::string code;
    /// A paragraph each.
    std::vector<std::string> notes;
};

/// A cron's next starts are those after `now`.
std::optional<Hover> hover_at(const NamedFile& file, std::uint32_t offset, Instant now);

}  // namespace loadlint::ide
