#include "readers/hdi/artefact_names.h"

#include <string>
#include <utility>

#include "source/errors.h"
#include "source/text.h"

namespace loadlint::hdi {

const Json& root_object(const JsonDocument& document) {
    if (!document.root().is_object()) throw ReadError(document.root().span, "expected one JSON object");
    return document.root();
}

Span inner_span(Span quoted) {
    return quoted.size() > 2 ? Span{quoted.begin + 1, quoted.end - 1} : quoted;
}

Identifier identifier_of(std::string_view name, Span span, FileModel& file) {
    return {file.arena.keep(name), span, true};
}

Identifier identifier_of(const Json& string, FileModel& file) {
    return identifier_of(string.string(), inner_span(string.span), file);
}

Identifier identifier_of(pugi::xml_node element, const XmlDocument& xml, FileModel& file) {
    if (element.text().empty()) return {};
    const EmbeddedText content = xml.embedded(element);
    const std::string_view name = trim(content.text);
    return name.empty() ? Identifier{} : identifier_of(name, content.map.to_host(Span::of(name, content.text)), file);
}

Symbol symbol_named(std::string_view name, Span span, SymbolKind kind, const FileModel& file) {
    return {.name = {Product::hana, {}, std::string(name)}, .where = file.at(span), .kind = kind, .is_complete = false};
}

Requirement requirement_of(const Identifier& name, SymbolKinds kinds, FileModel& file) {
    return {{file.arena.list({name})}, kinds};
}

void add_requirements(std::vector<Requirement> requirements, std::string_view user, FileModel& file) {
    if (requirements.empty()) return;
    file.routines.push_back({.title = std::string(user),
                             .span = Span::between(0, file.text.size()),
                             .target = file.settings->hana_target,
                             .requirements = std::move(requirements)});
}

}  // namespace loadlint::hdi
