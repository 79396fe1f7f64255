#include "semantic/file_symbols.h"

namespace loadlint {

bool Dependencies::still_hold(const SymbolIndex& symbols, FileId file) const {
    if (place ? *place != symbols.digest_of_place(file) : symbols.data_file(file) != nullptr) return false;
    return !is_tied_to_index && !any_lookup([&](const Lookup& lookup) {
        const Resolution now = symbols.resolve(lookup.name, SymbolKinds(lookup.kinds), file, lookup.own_schema);
        return symbols.digest_of(now) != lookup.answer;
    });
}

const Resolution& FileSymbols::resolve(Product product, std::string_view owner, std::string_view name,
                                       SymbolKinds kinds, std::string_view own_schema) {
    constexpr std::size_t usual_questions = 48;
    if (answered_.empty()) answered_.reserve(usual_questions);
    std::uint64_t question = hash_of(name, std::uint64_t{kinds.bits()} << 8U | static_cast<std::uint64_t>(product));
    if (!owner.empty() || !own_schema.empty()) question = hash_of(own_schema, hash_of(owner, question));
    const Resolution*& known = answered_[question];
    if (known != nullptr) return *known;

    lookup_.name.product = product;
    if (lookup_.name.owner != owner) lookup_.name.owner = owner;
    lookup_.name.name = name;
    lookup_.kinds = kinds.bits();
    if (lookup_.own_schema != own_schema) lookup_.own_schema = own_schema;
    if (index_ == nullptr) {
        known = &answers_.emplace_back();
    } else {
        known = &answers_.emplace_back(index_->resolve(lookup_.name, kinds, file_, own_schema));
        lookup_.answer = index_->digest_of(*known);
    }
    lookups_.put(lookup_);
    return *known;
}

Dependencies FileSymbols::take_dependencies() {
    if (index_ != nullptr) dependencies_.place = index_->digest_of_place(file_);
    dependencies_.lookups.own = lookups_.bytes();
    return std::move(dependencies_);
}

}  // namespace loadlint
