#include "readers/sqlscript/parse/parser.h"

extern "C" const TSLanguage* tree_sitter_sqlscript();

namespace loadlint::sqlscript {
namespace {

const Grammar& grammar() {
    static constexpr std::string_view kinds[] = {
#define NODE(kind) #kind,
#include "grammars/sqlscript/generated/node_kinds.def"
#undef NODE
    };
    static const Grammar instance(tree_sitter_sqlscript(), kinds, Grammar::Unit::character);
    return instance;
}

}  // namespace

std::vector<Node> parse_shape(const Shape& shape) {
    return grammar().parse(bytes_of(shape));
}

std::optional<std::size_t> first_misfit(const Shape& shape) {
    return grammar().first_misfit(bytes_of(shape));
}

}  // namespace loadlint::sqlscript
