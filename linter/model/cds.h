#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/object_name.h"
#include "source/span.h"
#include "source/text.h"

/// ABAP CDS views. Names ignore letter case, and are kept as written unless a field says otherwise.
namespace loadlint::cds {

/// A node of a view's annotations. Dots, braces and repeated annotations are merged into one tree.
struct Annotation {
    enum class Type : std::uint8_t { none, null, boolean, number, string, symbol, word, record, array };

    /// Empty for an array's item.
    std::string name;
    Span name_span;
    /// `none` for a name without a value, and for one that only leads on to members by a dot.
    Type type = Type::none;
    /// Without quotes or `#`.
    std::string text;
    /// The value; the name if there is none.
    Span span;
    std::vector<Annotation> members;
    std::vector<Annotation> items;

    /// The node at a dotted path below this one, or null.
    const Annotation* find(std::string_view path) const {
        const std::size_t dot = path.find('.');
        for (const Annotation& member : members) {
            if (member.type == Type::null || !equals_ignoring_case(member.name, path.substr(0, dot))) continue;
            return dot == std::string_view::npos ? &member : member.find(path.substr(dot + 1));
        }
        return nullptr;
    }
    /// The items of the array at `path`. A single value stands for an array of one.
    std::span<const Annotation> list(std::string_view path) const {
        const Annotation* node = find(path);
        if (node == nullptr || node->is_bare()) return {};
        return node->type == Type::array ? std::span(node->items) : std::span(node, 1);
    }
    /// Whether the boolean at `path` is there and not false. Without a value it is true.
    bool is_on(std::string_view path) const {
        const Annotation* node = find(path);
        return node != nullptr && !equals_ignoring_case(node->text, "false");
    }
    bool is_bare() const { return type == Type::none && members.empty(); }
};

struct Element {
    /// Its alias, or else the last part of its path.
    std::string name;
    Span span;
    /// In upper case: the last part of its path, if it is no more than one.
    std::string column;
    bool is_key = false;
};

/// A table or view after FROM or JOIN.
struct Source {
    std::string name;
    Span span;
    bool is_joined = false;
};

/// Something after which a row of the view is no longer one row of its main table.
struct Construct {
    enum class Kind : std::uint8_t {
        aggregation,
        set_operation,
        parameters,
        right_join,
        to_many_join,
        /// A column is read along a to-many association.
        to_many_path,
    };
    Kind kind{};
    /// For messages: "GROUP BY".
    std::string title;
    Span span;
};

/// Fact: a view definition.
struct View {
    /// In upper case.
    ObjectName name;
    Location where;
    std::string title;
    /// The header's `Analytics`, and whatever may be a misspelling of it.
    Annotation annotations;
    /// Only kept if there is an `extraction()`.
    std::vector<Element> elements;
    /// A `*` adds elements that the text does not name.
    bool has_unlisted_elements = false;
    std::vector<Source> sources;
    /// The first of each kind.
    std::vector<Construct> constructs;

    const Annotation* extraction() const { return annotations.find("Analytics.dataExtraction"); }
    /// `changeDataCapture`, if it asks for capture and extraction is not switched off.
    const Annotation* capture() const {
        const Annotation* settings = extraction();
        if (settings == nullptr || (settings->find("enabled") != nullptr && !settings->is_on("enabled")))
            return nullptr;
        const Annotation* node = settings->find("delta.changeDataCapture");
        return node != nullptr && (node->is_on("automatic") || node->find("mapping") != nullptr) ? node : nullptr;
    }
};

/// Fact: the database view that `AbapCatalog.sqlViewName` gives a classic view.
struct SqlView {
    ObjectName name;
    Location where;
};

inline ObjectName object_named(std::string_view name) {
    return {.product = Product::abap, .name = upper(trim(name))};
}

}  // namespace loadlint::cds
