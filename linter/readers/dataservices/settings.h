#pragma once

#include <string>
#include <vector>

#include "source/documents/xml.h"

namespace loadlint::dataservices {

struct Option {
    /// In lower case.
    std::string name;
    /// Trimmed. Empty if unset.
    std::string value;
    Span span;
};

/// The settings of an object or a target. Each may be missing, since they come and go between versions.
struct Options {
    std::vector<Option> all;

    void add(std::string_view name, std::string_view value, Span span);
    /// An empty option if there is none.
    const Option& operator[](std::string_view name) const;
    bool is_on(std::string_view name) const;
};

/// A datastore, and each of its targets, has one of these for each database that it was set up for.
struct Configuration {
    std::string name;
    bool is_default = false;
    std::string database_type;
    std::string database_version;
    Options options;
};

/// The `DIAttribute`s of an element that have a plain value.
Options options_of(pugi::xml_node owner, const XmlDocument& document);
/// The `DIAttribute` of this name, in any of the element's three lists.
pugi::xml_node attribute_of(pugi::xml_node owner, std::string_view name);
/// The children of `DSConfigurations` or `LDRConfigurations`. `map` leads from the document to the file.
std::vector<Configuration> configurations_of(pugi::xml_node list, const XmlDocument& document, const HostMap& map = {});

}  // namespace loadlint::dataservices
