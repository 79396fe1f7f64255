#include "readers/cds/view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "model/functions/functions.h"
#include "model/load.h"
#include "readers/cds/annotations.h"

namespace loadlint::cds {
namespace {

Syntax last_name_in(Syntax path) {
    Syntax last;
    for (const Syntax part : path) {
        if (part.kind() == Kind::name) last = part;
    }
    return last;
}

std::string unquoted(Syntax name) {
    std::string text(name.text());
    std::erase(text, '"');
    return text;
}

void add_element(Syntax node, View& view) {
    const Syntax path = node.child(Kind::path);
    if (node.child(Kind::star) || path.child(Kind::star)) {
        if (!equals_ignoring_case(path.child().text(), "$extension")) view.has_unlisted_elements = true;
        return;
    }
    const Syntax column = last_name_in(path);
    const Syntax name = node.child(Kind::name) ? node.child(Kind::name) : column;
    view.elements.push_back({.name = unquoted(name),
                             .span = name ? name.span() : node.span(),
                             .column = path.child(Kind::arguments) ? "" : upper(column.text()),
                             .is_key = static_cast<bool>(node.child(Kind::key))});
}

/// In a union the first branch names the elements, unless the view has a list of names.
void add_elements(Syntax root, View& view) {
    for (const Syntax part : root.child(Kind::select)) {
        if (part.kind() == Kind::element) add_element(part, view);
    }
    std::size_t index = 0;
    for (const Syntax name : root.child(Kind::name_list)) {
        if (index == view.elements.size()) view.elements.emplace_back();
        view.elements[index].name = unquoted(name);
        view.elements[index++].span = name.span();
    }
}

void add_construct(Construct::Kind kind, std::string title, Span span, View& view) {
    if (std::ranges::count(view.constructs, kind, &Construct::kind) == 0) {
        view.constructs.push_back({kind, std::move(title), span});
    }
}

/// Keywords on one line and in upper case.
std::string keywords_of(Syntax node) {
    return upper(fmt::format("{}", fmt::join(words_of(node.text()), " ")));
}

void add_if_aggregate(Syntax path, View& view) {
    if (path.child(1).kind() != Kind::arguments) return;
    const std::string function = upper(path.child().text());
    if (is_aggregate(function)) {
        add_construct(Construct::Kind::aggregation, function + "()", path.span(), view);
    }
}

void add_constructs(Syntax node, View& view) {
    using enum Construct::Kind;
    switch (node.kind()) {
        case Kind::path: return add_if_aggregate(node, view);
        case Kind::group_by: return add_construct(aggregation, "GROUP BY", node.span(), view);
        case Kind::having: return add_construct(aggregation, "HAVING", node.span(), view);
        case Kind::set_operator: return add_construct(set_operation, keywords_of(node), node.span(), view);
        case Kind::parameters: return add_construct(parameters, "parameters", node.span(), view);
        case Kind::join:
            if (node.child(Kind::right)) return add_construct(right_join, "a right outer join", node.span(), view);
            if (node.child(Kind::many)) add_construct(to_many_join, "a to-many join", node.span(), view);
            return;
        default: return;
    }
}

bool is_to_many(Syntax association) {
    const Syntax most = association.child(Kind::bounds).child();
    return association.child(Kind::many) || most.kind() == Kind::many || parse_integer(most.text()).value_or(1) > 1;
}

/// A filter on the association is taken to pick one row, as it does for a text in one language.
void add_to_many_path(Syntax select, View& view) {
    std::set<std::string> to_many;
    for (const Syntax part : select) {
        if (part.kind() != Kind::association || !is_to_many(part)) continue;
        if (find_ignoring_case(part.text(), "FILTER") == std::string_view::npos) {
            to_many.insert(upper(last_name_in(part).text()));
        }
    }
    for (const Syntax part : select) {
        const Syntax path = part.child(Kind::path);
        if (part.kind() != Kind::element || path.child(1).kind() != Kind::name) continue;
        // By convention a name with an underscore is a further association, which is exposed and not read.
        if (to_many.contains(upper(path.child().text())) && !last_name_in(path).text().starts_with('_')) {
            add_construct(Construct::Kind::to_many_path, fmt::format("the to-many association {}", path.child().text()),
                          path.span(), view);
        }
    }
}

void add_sources(Syntax select, View& view) {
    bool is_joined = false;
    for (const Syntax part : select) {
        if (part.kind() != Kind::source) continue;
        const Syntax name = part.child().child();
        view.sources.push_back({unquoted(name), name.span(), std::exchange(is_joined, true)});
    }
}

/// Whether no rule on extraction needs the annotation. A misspelt `Analytics` or `dataExtraction` is needed, to be
/// reported.
bool is_unrelated_to_extraction(const Annotation& annotation) {
    constexpr std::string_view wanted[] = {"ANALYTICS", "DATAEXTRACTION"};
    return annotation.find("dataExtraction") == nullptr && !nearest_name(upper(annotation.name), wanted);
}

ExtractionView offer_of(const View& view) {
    const Annotation* extraction = view.extraction();
    return {.name = view.name,
            .where = view.where,
            .is_extraction_enabled = extraction != nullptr && extraction->is_on("enabled"),
            .has_change_data_capture = view.capture() != nullptr,
            .has_delta_by_element = extraction != nullptr && extraction->find("delta.byElement") != nullptr,
            // The key may be among the elements that a `*` stands for.
            .has_key = view.has_unlisted_elements || std::ranges::any_of(view.elements, &Element::is_key) ||
                       (extraction != nullptr && !extraction->list("alternativeKey").empty())};
}

}  // namespace

void add_view(std::span<const Node> nodes, FileModel& file) {
    const Syntax root(nodes.data(), file.text.data());
    const Syntax name = root.child(Kind::name);
    View view{.name = object_named(unquoted(name)),
              .where = file.at(name.span()),
              .title = unquoted(name),
              .annotations = header_annotations(root)};
    add_elements(root, view);
    for (const Syntax part : root) {
        if (part.kind() != Kind::select) continue;
        add_sources(part, view);
        add_to_many_path(part, view);
    }
    for (const Node& node : nodes) add_constructs({&node, file.text.data()}, view);

    if (const Annotation* sql_name = view.annotations.find("AbapCatalog.sqlViewName")) {
        file.facts.add(SqlView{object_named(sql_name->text), file.at(sql_name->span)});
    }
    file.facts.add(offer_of(view));
    std::erase_if(view.annotations.members, is_unrelated_to_extraction);
    if (view.extraction() == nullptr) view.elements.clear();
    file.facts.add(view);
}

}  // namespace loadlint::cds
