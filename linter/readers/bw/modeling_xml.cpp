#include "readers/bw/modeling_xml.h"

#include <fmt/format.h>

#include "readers/bw/codes.h"
#include "source/errors.h"
#include "source/text.h"

namespace loadlint::bw {

bool RootElement::is_mentioned_in(std::string_view text) const {
    constexpr std::size_t root_tag_reach = 8192;
    const std::string_view top = text.substr(0, root_tag_reach);
    const std::size_t at = top.find(name);
    if (at == std::string_view::npos) return false;
    const std::size_t prefix = top.rfind('<', at) + 1;
    return contains(top, model) || equals_ignoring_case(top.substr(prefix, at - prefix), usual_prefix);
}

bool RootElement::matches(pugi::xml_node root) const {
    const auto declares_model = [&](pugi::xml_attribute attribute) {
        return std::string_view(attribute.name()).starts_with("xmlns") &&
               std::string_view(attribute.value()).ends_with(model);
    };
    return local_name(root) == name && !root.find_attribute(declares_model).empty();
}

ObjectName name_in(const XmlDocument& xml) {
    ObjectName name = object_named(xml.root().attribute("name").value());
    if (!name.name.empty()) return name;
    throw ReadError(xml.span_of(xml.root()), fmt::format("`{}` has no `name`", local_name(xml.root())));
}

Version version_in(pugi::xml_node tlogo_properties) {
    // Not `adtcore:version`, which says "inactive" for an active object that was fetched as a working copy.
    return {upper(trim(tlogo_properties.child_value("objectVersion"))),
            equals_ignoring_case(trim(tlogo_properties.child_value("objectStatus")), "inactive")};
}

Endpoint endpoint_in(pugi::xml_node source_or_target) {
    return endpoint_of(source_or_target.attribute("tlogo").value(), source_or_target.attribute("type").value(),
                       source_or_target.attribute("name").value());
}

std::string field_referred_to(pugi::xml_node reference) {
    std::string_view path = trim(reference.child_value());
    const auto drop_step = [&] { path.remove_prefix(path.find('/') + 1); };
    if (path.starts_with("#///")) path.remove_prefix(4);
    // Not simply the last step: a name may hold slashes itself.
    if (path.starts_with("source/") || path.starts_with("target/")) {
        drop_step();
        drop_step();
    }
    return technical_name(path);
}

}  // namespace loadlint::bw
