#include "semantic/file_symbols.h"

namespace loadlint {

bool Dependencies::still_hold(const SymbolIndex& symbols, FileId file) const {
    if (place ? *place != symbols.digest_of_place(file) : symbols.data_file(file) != nullptr) return false;
    return !is_tied_to_index && std::ranges::all_of(lookups, [&](const Lookup& lookup) {
        const Resolution now = symbols.resolve(lookup.name, SymbolKinds(lookup.kinds), file, lookup.own_schema);
        return symbols.digest_of(now) == lookup.answer;
    });
}

const Resolution& FileSymbols::resolve(Product product, std::string_view owner, std::string_view name,
                                       SymbolKinds kinds, std::string_view own_schema) {
    constexpr std::size_t usual_questions = 48;
    if (by_question_.empty()) by_question_.reserve(usual_questions);
    const auto known = by_question_.find(Question{product, owner, name, kinds.bits(), own_schema});
    if (known != by_question_.end()) return *known->second;

    auto& [lookup, resolution] = answered_.emplace_back();
    lookup.name.product = product;
    lookup.name.name = name;
    lookup.kinds = kinds.bits();
    if (!owner.empty()) lookup.name.owner = owner;
    if (!own_schema.empty()) lookup.own_schema = own_schema;
    if (index_ != nullptr) {
        resolution = index_->resolve(lookup.name, kinds, file_, own_schema);
        lookup.answer = index_->digest_of(resolution);
    }
    by_question_[Question{product, lookup.name.owner, lookup.name.name, lookup.kinds, lookup.own_schema}] = &resolution;
    return resolution;
}

Dependencies FileSymbols::take_dependencies() {
    if (index_ != nullptr) dependencies_.place = index_->digest_of_place(file_);
    dependencies_.lookups.reserve(answered_.size());
    for (Answered& answered : answered_) dependencies_.lookups.push_back(std::move(answered.lookup));
    return std::move(dependencies_);
}

}  // namespace loadlint
