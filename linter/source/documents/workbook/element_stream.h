#pragma once

#include <pugixml.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "source/documents/workbook/zip_archive.h"

struct XML_ParserStruct;

namespace loadlint {

/// The elements of one name in a zipped XML part, which is unpacked and parsed only as far as they are asked for.
/// pugixml needs a whole document, so expat reads the part, and each element is built as a small tree.
class ElementStream {
public:
    /// `name` has no prefix.
    ElementStream(ZipArchive& archive, const ZipArchive::Entry& part, std::string_view name);

    /// Valid until the next call; empty at the end. Throws `ReadError`.
    pugi::xml_node next();

private:
    void parse_more();
    void open(const char* name, const char** attributes);
    void close();
    /// Runs `step` for expat, through which no exception may pass.
    template <class Step>
    static void handle(void* stream, Step step);

    ZipArchive::Reader reader_;
    std::string name_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
    std::exception_ptr error_;
    bool is_at_end_ = false;

    /// The element that was handed out, those that wait, and last the one that is being built.
    pugi::xml_document elements_;
    pugi::xml_node handed_out_;
    std::size_t waiting_ = 0;
    /// The innermost open element; empty outside the wanted ones.
    pugi::xml_node open_;
    std::size_t depth_ = 0;
    /// Since the last tag.
    std::string text_;
};

}  // namespace loadlint
