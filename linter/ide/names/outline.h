#pragma once

#include <string>
#include <vector>

#include "ide/names/named_file.h"

namespace loadlint::ide {

struct OutlineItem {
    std::string name;
    NameKind kind = NameKind::table;
    /// Its type, or its kind in words.
    std::string detail;
    Span name_span;
    /// Holds `name_span` and the children.
    Span span;
    std::vector<OutlineItem> children;
};

/// What a file defines, in order: objects, with their columns, parameters and variables.
std::vector<OutlineItem> outline_of(const NamedFile& file);

/// How well a name fits what was typed, whatever the letter case. The best comes first.
enum class Fit : std::uint8_t { whole, start, inside, scattered, none };
Fit fit_of(std::string_view typed, std::string_view name);

/// The `most` objects whose names fit best.
std::vector<const Symbol*> find_objects(std::vector<const Symbol*> among, std::string_view typed, std::size_t most);

}  // namespace loadlint::ide
