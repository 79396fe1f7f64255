#include "readers/cds/annotations.h"

#include <fmt/format.h>

#include "source/errors.h"
#include "source/input_limits.h"

namespace loadlint::cds {
namespace {

Annotation& member_named(Syntax name, Annotation& parent, std::size_t depth) {
    for (Annotation& member : parent.members) {
        if (equals_ignoring_case(member.name, name.text())) return member;
    }
    if (depth > limits::nesting || parent.members.size() > limits::nesting) {
        throw ReadError(name.span(), fmt::format("an annotation has more than {} levels or parts", limits::nesting));
    }
    return parent.members.emplace_back(
        Annotation{.name = std::string(name.text()), .name_span = name.span(), .span = name.span()});
}

Annotation::Type type_of(Syntax value) {
    using enum Annotation::Type;
    switch (value.kind()) {
        case Kind::string: return string;
        case Kind::number: return number;
        case Kind::symbol: return symbol;
        case Kind::record: return record;
        case Kind::array: return array;
        default: break;
    }
    const std::string spelling = upper(value.text());
    return spelling == "NULL" ? null : is_one_of(spelling, {"TRUE", "FALSE"}) ? boolean : word;
}

void merge_member(Syntax member, Annotation& parent, std::size_t depth);

void merge_value(Syntax value, Annotation& node, std::size_t depth) {
    const Annotation::Type type = type_of(value);
    const std::string_view text = value.text();
    if (type == Annotation::Type::record) {
        for (const Syntax member : value) merge_member(member, node, depth);
        // A value of another type is wrong, and stays to be reported.
        if (node.type != Annotation::Type::none) return;
    } else if (type == Annotation::Type::array) {
        for (const Syntax item : value) merge_value(item, node.items.emplace_back(), depth + 1);
    } else if (type == Annotation::Type::string) {
        node.text = text.substr(1, text.size() - 2);
    } else {
        node.text = trim(text.substr(type == Annotation::Type::symbol ? 1 : 0));
    }
    node.type = type;
    node.span = value.span();
}

void merge_member(Syntax member, Annotation& parent, std::size_t depth) {
    Annotation* node = &parent;
    for (const Syntax part : member) {
        if (part.kind() == Kind::name) {
            node = &member_named(part, *node, ++depth);
        } else {
            merge_value(part, *node, depth);
        }
    }
}

}  // namespace

Annotation header_annotations(Syntax view) {
    Annotation root;
    for (const Syntax part : view) {
        if (part.kind() == Kind::annotation) merge_member(part.child(), root, 0);
    }
    return root;
}

}  // namespace loadlint::cds
