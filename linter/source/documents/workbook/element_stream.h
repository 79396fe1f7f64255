#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

#include "source/documents/workbook/zip_archive.h"

namespace loadlint {

/// The elements of one name in a zipped XML part, which is unpacked and parsed only as far as they are asked for.
class ElementStream {
public:
    /// `name` has no prefix, and its elements do not nest.
    ElementStream(ZipArchive& archive, const ZipArchive::Entry& part, std::string_view name)
        : reader_(archive, part), name_(name) {}

    /// Valid until the next call; empty at the end. Throws `ReadError`.
    pugi::xml_node next();

private:
    bool parse_more();
    /// Where the first start tag in `pending_` begins, if it does before `end`.
    std::size_t first_start_tag(std::size_t end) const;
    /// Where the last end tag in `pending_` ends, if it does after `from`.
    std::size_t last_end_tag(std::size_t from) const;
    /// The `<` of the tag whose name, prefix aside, begins at `name_at`.
    std::size_t opening_of(std::size_t name_at, std::string_view opening) const;

    ZipArchive::Reader reader_;
    std::string name_;
    std::string pending_;
    pugi::xml_document parsed_;
    pugi::xml_node next_;
};

}  // namespace loadlint
