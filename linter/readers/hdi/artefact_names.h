#pragma once

#include "model/file_model.h"
#include "source/documents/json.h"
#include "source/documents/xml.h"

/// What the readers of HDI's JSON and XML artefacts share. Names there are exact: nothing folds their case.
namespace loadlint::hdi {

/// Throws `ReadError` unless `document` is one object.
const Json& root_object(const JsonDocument& document);

/// A string without its quotes.
Span inner_span(Span quoted);

Identifier identifier_of(std::string_view name, Span span, FileModel& file);
Identifier identifier_of(const Json& string, FileModel& file);
/// The trimmed text of `element`. Empty if it has none.
Identifier identifier_of(pugi::xml_node element, const XmlDocument& xml, FileModel& file);

Symbol symbol_named(std::string_view name, Span span, SymbolKind kind, const FileModel& file);

/// Hands `requirements` to the binder.
void add_requirements(std::vector<Requirement> requirements, std::string_view user, FileModel& file);

Requirement requirement_of(const Identifier& name, SymbolKinds kinds, FileModel& file);

}  // namespace loadlint::hdi
