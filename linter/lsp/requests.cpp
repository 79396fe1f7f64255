#include "lsp/requests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "ide/hover/hover.h"
#include "ide/names/outline.h"
#include "ide/names/search.h"
#include "ide/names/spelling.h"
#include "ide/navigation.h"
#include "ide/typing/completion.h"
#include "ide/typing/signature_help.h"
#include "lsp/findings.h"
#include "lsp/locator.h"
#include "lsp/semantic_tokens.h"
#include "source/quoting.h"
#include "source/text.h"

namespace loadlint::lsp {
namespace {

/// The protocol's numbers for a kind of name. All are of its first version, which every client knows.
struct KindNumbers {
    int symbol;
    int completion;
};

KindNumbers numbers_of(ide::NameKind kind) {
    switch (kind) {
        case ide::NameKind::table: return {/* class */ 5, 7};
        case ide::NameKind::view: return {/* interface */ 11, 8};
        case ide::NameKind::procedure: return {/* method */ 6, 2};
        case ide::NameKind::function:
        case ide::NameKind::built_in: return {/* function */ 12, 3};
        case ide::NameKind::column: return {/* field */ 8, 5};
        case ide::NameKind::parameter:
        case ide::NameKind::variable: return {/* variable */ 13, 6};
        case ide::NameKind::alias: return {/* variable */ 13, /* reference */ 18};
        case ide::NameKind::keyword: return {/* constant */ 14, /* keyword */ 14};
        default: return {/* module */ 2, 9};
    }
}

Positions positions_of(const DocumentRequest& request) {
    return {request.document.text, request.client.unit};
}

std::uint32_t cursor_of(const DocumentRequest& request) {
    return positions_of(request).offset_of(request.params.at("position"));
}

Value locations(const std::vector<Location>& found, const DocumentRequest& request) {
    Locator locator(request.project, request.client.unit);
    Value list = Value::array();
    for (const Location where : found) list.push_back(locator.location_of(where));
    return list;
}

Value definition(const DocumentRequest& request) {
    return locations(ide::definitions_at(request.file, cursor_of(request)), request);
}

Value references(const DocumentRequest& request) {
    const bool with_definitions = request.params.value(Value::json_pointer("/context/includeDeclaration"), true);
    return locations(ide::references_at(request.file, cursor_of(request), with_definitions), request);
}

/// A name may hold anything, and must not become a link or an image.
std::string markdown_of(const ide::Hover& hover) {
    std::string fence = "```";
    while (contains(hover.code, fence)) fence += fence;
    std::string text = hover.code.empty() ? "" : fmt::format("{0}sql\n{1}\n{0}", fence, hover.code);
    for (const std::string& note : hover.notes) {
        if (!text.empty()) text += "\n\n";
        for (std::size_t i = 0; i < note.size(); ++i) {
            const auto is_in_word = [&](std::size_t at) { return at < note.size() && is_alphanumeric(note[at]); };
            const bool is_inert = note[i] == '_' && is_in_word(i - 1) && is_in_word(i + 1);
            if (!is_inert && contains("\\`*_[]<>&~|#", std::string_view(&note[i], 1))) text += '\\';
            text += is_blank(note[i]) ? ' ' : note[i];
        }
    }
    return text;
}

std::string plain_text_of(const ide::Hover& hover) {
    return fmt::format("{}{}{}", hover.code, hover.code.empty() || hover.notes.empty() ? "" : "\n\n",
                       fmt::join(hover.notes, "\n"));
}

Value hover(const DocumentRequest& request) {
    const std::uint32_t cursor = cursor_of(request);
    const bool as_markdown = request.client.takes_markdown;
    const auto now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
    const std::optional<ide::Hover> name = ide::hover_at(request.file, cursor, now);
    std::string text = !name ? "" : as_markdown ? markdown_of(*name) : plain_text_of(*name);
    if (const std::string pages = rule_pages_at(request.document, cursor); !pages.empty())
        text += (text.empty() ? "" : "\n\n---\n\n") + pages;
    if (text.empty()) return {};
    Value answer{{"contents", {{"kind", as_markdown ? "markdown" : "plaintext"}, {"value", text}}}};
    if (name) answer["range"] = positions_of(request).range_of(name->span);
    return answer;
}

Value completion(const DocumentRequest& request) {
    const Positions positions = positions_of(request);
    const ide::Completions found =
        ide::completions_at(request.file, positions.offset_of(request.params.at("position")));
    const Value range = positions.range_of(found.replaced);
    Value items = Value::array();
    // An edit must lie in one line.
    if (range["start"]["line"] != range["end"]["line"]) return items;
    for (const ide::Completion& each : found.items) {
        Value& item = items.emplace_back();
        item["label"] = each.name;
        item["kind"] = numbers_of(each.kind).completion;
        item["sortText"] = fmt::format("{:05}", items.size());
        item["filterText"] = (found.is_quoted ? "\"" : "") + each.name;
        item["textEdit"]["range"] = range;
        item["textEdit"]["newText"] = each.inserted;
        if (!each.detail.empty()) item["detail"] = each.detail;
    }
    return {{"isIncomplete", found.is_cut_short}, {"items", std::move(items)}};
}

Value signature_help(const DocumentRequest& request) {
    const std::optional<ide::SignatureHelp> help = ide::signature_help_at(request.file, cursor_of(request));
    if (!help) return {};
    const std::string_view text = help->signature.text;
    const auto units_before = [&](std::uint32_t offset) {
        return count_units(text.substr(0, offset), request.client.unit);
    };
    Value parameters = Value::array();
    for (const Span span : help->signature.parameters) {
        parameters.push_back({{"label", request.client.takes_label_offsets
                                            ? Value::array({units_before(span.begin), units_before(span.end)})
                                            : Value(span.in(text))}});
    }
    const Value signature{{"label", text}, {"parameters", parameters}};
    return {{"signatures", Value::array({signature})}, {"activeSignature", 0}, {"activeParameter", help->active}};
}

/// The protocol forbids a blank one.
std::string symbol_name(const std::string& name) {
    return trim(name).empty() ? in_quotes(name) : name;
}

Value nested_symbols(const std::vector<ide::OutlineItem>& items, const Positions& positions) {
    Value symbols = Value::array();
    for (const ide::OutlineItem& item : items) {
        symbols.push_back({{"name", symbol_name(item.name)},
                           {"kind", numbers_of(item.kind).symbol},
                           {"detail", item.detail},
                           {"selectionRange", positions.range_of(item.name_span)},
                           {"children", nested_symbols(item.children, positions)},
                           {"range", positions.range_of(item.span)}});
    }
    return symbols;
}

Value document_symbols(const DocumentRequest& request) {
    const std::vector<ide::OutlineItem> items = ide::outline_of(request.file);
    const Positions positions = positions_of(request);
    if (request.client.takes_nested_symbols) return nested_symbols(items, positions);
    Value symbols = Value::array();
    const auto add = [&](const ide::OutlineItem& item) -> Value& {
        return symbols.emplace_back(
            Value{{"name", symbol_name(item.name)},
                  {"kind", numbers_of(item.kind).symbol},
                  {"location", {{"uri", request.document.uri}, {"range", positions.range_of(item.span)}}}});
    };
    for (const ide::OutlineItem& item : items) {
        add(item);
        for (const ide::OutlineItem& child : item.children) add(child)["containerName"] = item.name;
    }
    return symbols;
}

Value semantic_tokens(const DocumentRequest& request) {
    return semantic_tokens_of(request.file, request.document.text, request.client);
}

constexpr DocumentMethod document_methods[] = {
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/hover", hover},
    {"textDocument/completion", completion, Freshness::while_typing},
    {"textDocument/signatureHelp", signature_help, Freshness::while_typing},
    {"textDocument/documentSymbol", document_symbols},
    {"textDocument/semanticTokens/full", semantic_tokens},
};

}  // namespace

const DocumentMethod* document_method(std::string_view name) {
    const auto* found = std::ranges::find(document_methods, name, &DocumentMethod::name);
    return found == std::end(document_methods) ? nullptr : found;
}

Value request_capabilities(const Client& client) {
    Value capabilities{{"definitionProvider", true},
                       {"referencesProvider", true},
                       {"hoverProvider", true},
                       {"completionProvider", {{"triggerCharacters", Value::array({".", ":", "\""})}}},
                       {"signatureHelpProvider", {{"triggerCharacters", Value::array({"(", ","})}}},
                       {"documentSymbolProvider", true},
                       {"workspaceSymbolProvider", true}};
    if (Value provider = semantic_tokens_provider(client); !provider.is_null())
        capabilities["semanticTokensProvider"] = std::move(provider);
    return capabilities;
}

void add_workspace_symbols(const OpenProject& project, std::string_view query, const Client& client, Value& found) {
    constexpr std::size_t most_symbols = 200;
    const std::vector<Symbol>& all = project.workspace()->symbols().all();
    std::vector<const Symbol*> among;
    among.reserve(all.size());
    for (const Symbol& symbol : all) among.push_back(&symbol);
    Locator locator(project, client.unit);
    for (const Symbol* symbol : ide::find_objects(std::move(among), query, most_symbols)) {
        found.push_back({{"name", symbol_name(symbol->name.name)},
                         {"kind", numbers_of(ide::kind_of(*symbol)).symbol},
                         {"containerName", symbol->name.owner},
                         {"location", locator.location_of(symbol->where)}});
    }
}

}  // namespace loadlint::lsp
