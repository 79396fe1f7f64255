#include "readers/dataservices/settings.h"

#include "source/text.h"

namespace loadlint::dataservices {

void Options::add(std::string_view name, std::string_view value, Span span) {
    value = trim(value);
    all.push_back({lower(name), std::string(value == "<default>" ? "" : value), span});
}

const Option& Options::operator[](std::string_view name) const {
    static const Option unset;
    const auto found = std::ranges::find(all, name, &Option::name);
    return found == all.end() ? unset : *found;
}

bool Options::is_on(std::string_view name) const {
    return is_one_of(lower((*this)[name].value), {"yes", "true", "1"});
}

Options options_of(pugi::xml_node owner, const XmlDocument& document) {
    Options options;
    for (const pugi::xml_node setting : owner.child("DIAttributes").children("DIAttribute")) {
        if (const pugi::xml_attribute value = setting.attribute("value")) {
            options.add(setting.attribute("name").value(), value.value(), document.span_of(setting));
        }
    }
    return options;
}

pugi::xml_node attribute_of(pugi::xml_node owner, std::string_view name) {
    for (const char* list : {"DIUIOptions", "DIAttributes", "DIProperties"}) {
        for (const pugi::xml_node setting : owner.child(list).children("DIAttribute")) {
            if (setting.attribute("name").value() == name) return setting;
        }
    }
    return {};
}

std::vector<Configuration> configurations_of(pugi::xml_node list, const XmlDocument& document, const HostMap& map) {
    std::vector<Configuration> configurations;
    for (const pugi::xml_node element : list.children()) {
        if (element.type() != pugi::node_element) continue;
        Configuration configuration{element.attribute("name").value(), element.attribute("default").as_bool(),
                                    element.attribute("database_type").value(),
                                    element.attribute("database_version").value()};
        for (const pugi::xml_node option : element.children()) {
            configuration.options.add(option.name(), option.text().get(), map.to_host(document.span_of(option)));
        }
        configurations.push_back(std::move(configuration));
    }
    return configurations;
}

}  // namespace loadlint::dataservices
