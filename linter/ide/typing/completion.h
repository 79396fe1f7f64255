#pragma once

#include <string>
#include <vector>

#include "ide/names/named_file.h"

namespace loadlint::ide {

struct Completion {
    /// Without quotes.
    std::string name;
    NameKind kind = NameKind::column;
    /// Its type or signature.
    std::string detail;
    /// With the quotes or the colon that it needs.
    std::string inserted;
};

struct Completions {
    /// The likeliest first.
    std::vector<Completion> items;
    Span replaced;
    /// `replaced` starts with a quote.
    bool is_quoted = false;
    /// Some objects were left out, which more letters may bring up.
    bool is_cut_short = false;
};

/// What can be written at `offset`. The statement there need not parse.
Completions completions_at(const NamedFile& file, std::uint32_t offset);

}  // namespace loadlint::ide
