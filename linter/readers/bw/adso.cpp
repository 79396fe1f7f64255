#include <set>

#include "model/symbol.h"
#include "readers/bw/codes.h"
#include "readers/bw/modeling_xml.h"
#include "readers/bw/readers.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

constexpr RootElement adso_root{"adso:", "dataStore", "/adso.ecore"};

AdsoType adso_type_of(pugi::xml_node root) {
    const auto is_set = [&](const char* flag) { return root.attribute(flag).as_bool(); };
    if (is_set("directUpdate")) return AdsoType::direct_update;
    if (is_set("cubeDeltaOnly")) return AdsoType::data_mart;
    if (root.attribute("activateData").empty()) return AdsoType::unknown;
    if (!is_set("activateData")) return AdsoType::staging_inbound_only;
    if (is_set("writeChangelog")) return AdsoType::standard;
    if (is_set("noAqDeletion")) return AdsoType::staging_reporting;
    return is_set("isReportingObject") ? AdsoType::standard : AdsoType::staging_compressed;
}

DataType dictionary_type(pugi::xml_node inline_type) {
    const auto number = [&](const char* name) {
        const std::uint32_t value = inline_type.attribute(name).as_uint();
        return value == 0 ? std::nullopt : std::optional(value);
    };
    const std::string_view name = inline_type.attribute("name").value();
    if (is_one_of(name, {"CHAR", "NUMC", "CUKY", "UNIT", "LANG", "CLNT", "ACCP", "SSTR", "STRG"})) {
        return {TypeFamily::text, number("length")};
    }
    if (is_one_of(name, {"DEC", "CURR", "QUAN"})) {
        return {TypeFamily::decimal, number("precision"), number("scale").value_or(0)};
    }
    if (name == "RAW" || name == "RSTR") return {TypeFamily::binary, number("length")};
    if (name == "INT1") return {TypeFamily::integer, 3};
    if (name == "INT2") return {TypeFamily::integer, 5};
    if (name == "INT4") return {TypeFamily::integer, 10};
    if (name == "INT8") return {TypeFamily::integer, 19};
    if (name == "FLTP") return {TypeFamily::floating};
    if (name == "DATS") return {TypeFamily::date};
    if (name == "TIMS") return {TypeFamily::time};
    return {};
}

Symbol table_of(const Adso& adso, const XmlDocument& xml) {
    const std::set<std::string> key(adso.key.begin(), adso.key.end());
    Symbol table{adso.name, adso.where};
    for (const pugi::xml_node element : xml.root().children("element")) {
        const std::string name = technical_name(element.attribute("name").value());
        table.columns.push_back({name, xml.span_of(element.attribute("name")),
                                 dictionary_type(element.child("inlineType")), key.contains(name)});
    }
    table.is_complete = !table.columns.empty();
    return table;
}

}  // namespace

bool mentions_adso(std::string_view text) {
    return adso_root.is_mentioned_in(text);
}

void read_adso(const XmlDocument& xml, FileModel& file) {
    const pugi::xml_node root = xml.root();
    if (!adso_root.matches(root)) return;
    file.kind = "bw-adso";
    Adso adso{name_in(xml), file.at(xml.span_of(root.attribute("name"))), version_in(root.child("tlogoProperties")),
              adso_type_of(root)};
    for (const pugi::xml_node key : root.children("keyElement")) adso.key.push_back(field_referred_to(key));
    file.facts.add(adso);
    file.definitions.add(table_of(adso, xml));
}

}  // namespace loadlint::bw
