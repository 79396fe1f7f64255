#pragma once

#include <string>
#include <string_view>

#include "model/bw.h"
#include "source/documents/xml.h"

/// What the documents of BW's modeling service have in common.
namespace loadlint::bw {

/// The root element of one kind of document.
struct RootElement {
    std::string_view usual_prefix;
    std::string_view name;
    /// How its namespace ends.
    std::string_view model;

    /// The namespace is declared after the attributes, so a file that is cut short may show only the prefix.
    bool is_mentioned_in(std::string_view text) const;
    bool matches(pugi::xml_node root) const;
};

/// Throws `ReadError` if the root has no name.
ObjectName name_in(const XmlDocument& xml);
Version version_in(pugi::xml_node tlogo_properties);
Endpoint endpoint_in(pugi::xml_node source_or_target);
/// The field that a text such as `#///target/segment1/AMOUNT` refers to.
std::string field_referred_to(pugi::xml_node reference);

}  // namespace loadlint::bw
