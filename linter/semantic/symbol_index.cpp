#include "semantic/symbol_index.h"

#include <atomic>

#include <absl/container/flat_hash_map.h>

#include "semantic/borrowing.h"
#include "source/text.h"

namespace loadlint {

class SymbolIndex::Tables {
public:
    explicit Tables(const Project& definitions)
        : project(definitions),
          symbols(definitions.unpack<Symbol>()),
          lookup_(definitions.lookup_among(symbols)),
          digests_(symbols.size()) {
        apply_alterations();
        follow_synonyms();
        fill_borrowed_columns(symbols, [this](const Symbol& user, const ObjectName& name) {
            return resolve(name, kinds::table_type | kinds::function, user.where.file, user.name.owner);
        });
        is_settled_ = true;
    }

    Resolution resolve(const ObjectName& name, SymbolKinds kinds, FileId from, std::string_view own_schema) const {
        Resolution named = named_by(name, kinds, from, own_schema);
        if (!named || named->kind != SymbolKind::synonym || kinds == SymbolKinds{SymbolKind::synonym}) return named;
        Resolution target = targets_.at(named.symbol);
        if (target && !kinds.has(target->kind)) target = {};
        // A synonym without its target is the synonym's fault, and not that of each user.
        if (target.outcome == Outcome::missing) target.outcome = Outcome::outside;
        target.synonym = named.symbol;
        return target;
    }

    std::uint64_t digest_of(const Symbol& symbol) const {
        if (!is_settled_) return serialise::digest_of(symbol, {.with_spans = false});
        std::atomic<std::uint64_t>& digest = digests_[&symbol - symbols.data()];
        if (digest == 0) digest = serialise::digest_of(symbol, {.with_spans = false});
        return digest;
    }

    const Project& project;
    std::vector<Symbol> symbols;

private:
    /// Without following synonyms.
    Resolution named_by(const ObjectName& name, SymbolKinds kinds, FileId from, std::string_view own_schema) const {
        const std::uint32_t wanted = (kinds | SymbolKinds{SymbolKind::synonym}).bits();
        std::vector<const Symbol*> found = lookup_.nearest(name, from, {wanted, own_schema});
        if (found.empty()) return {};
        if (is_incidental(*found.front(), from)) found = lookup_.in_scope(name, from, wanted);
        const auto differs = [&](const Symbol* copy) { return digest_of(*copy) != digest_of(*found.front()); };
        if (std::none_of(found.begin() + 1, found.end(), differs)) return {Outcome::found, found.front()};
        return {.outcome = Outcome::ambiguous, .candidates = {found.begin(), found.end()}};
    }

    /// Some other folder's script makes it in passing, so being the nearest says little about which one is meant.
    bool is_incidental(const Symbol& symbol, FileId from) const {
        const std::string_view path = project.file(symbol.where.file).path;
        if (path.size() < 4 || !equals_ignoring_case(path.substr(path.size() - 4), ".sql")) return false;
        const Project::Distance far = project.distance(from, symbol.where.file);
        return far.up > 0 && far.down > 0 &&
               find_ignoring_case(path, upper(symbol.name.name)) == std::string_view::npos;
    }

    void apply_alterations() {
        for (const AlteredTable& change : project.all<AlteredTable>()) {
            for (const Symbol* found : lookup_.in_scope(change.name, change.where.file, kinds::relation.bits())) {
                Symbol& table = symbols[found - symbols.data()];
                table.traits.is_altered |= change.has_other_changes;
                table.traits.gains_columns |= !change.added.empty();
                for (Column column : change.added) {
                    column.file = change.where.file;
                    if (table.column(column.name) == nullptr) table.columns.push_back(std::move(column));
                }
            }
        }
    }

    /// Each synonym is followed once, so a long chain takes linear time. One that leads into a cycle stays outside.
    void follow_synonyms() {
        for (const Symbol& first : symbols) {
            std::vector<const Symbol*> chain;
            Resolution end{Outcome::found, &first};
            while (end && end->kind == SymbolKind::synonym) {
                const Symbol& synonym = *end;
                const auto [known, is_new] = targets_.try_emplace(&synonym);
                if (!is_new) {
                    end = known->second;
                    break;
                }
                chain.push_back(&synonym);
                end =
                    synonym.target ? named_by(synonym.target->name, kinds::any, synonym.where.file, {}) : Resolution{};
            }
            for (const Symbol* synonym : chain) targets_[synonym] = end;
        }
    }

    NameLookup<Symbol> lookup_;
    absl::flat_hash_map<const Symbol*, Resolution> targets_;
    /// By symbol; 0 until it is asked for.
    mutable std::vector<std::atomic<std::uint64_t>> digests_;
    /// No symbol changes any more, so digests can be kept.
    bool is_settled_ = false;
};

SymbolIndex::SymbolIndex(const Project& definitions) : tables_(std::make_unique<Tables>(definitions)) {}

SymbolIndex::~SymbolIndex() = default;

Resolution SymbolIndex::resolve(const ObjectName& name, SymbolKinds kinds, FileId from,
                                std::string_view own_schema) const {
    return tables_->resolve(name, kinds, from, own_schema);
}

const std::vector<Symbol>& SymbolIndex::all() const {
    return tables_->symbols;
}

const Project& SymbolIndex::definitions() const {
    return tables_->project;
}

std::vector<const Symbol*> SymbolIndex::visible_from(FileId from, Product product, SymbolKinds kinds) const {
    std::vector<const Symbol*> visible;
    for (const Symbol& symbol : all()) {
        const bool fits =
            symbol.name.product == product && (kinds.has(symbol.kind) || symbol.kind == SymbolKind::synonym);
        if (fits && definitions().in_one_scope(from, symbol.where.file)) visible.push_back(&symbol);
    }
    return visible;
}

std::uint64_t SymbolIndex::digest_of(const Resolution& resolution) const {
    std::uint64_t digest = hash_of(resolution.doubt, static_cast<std::uint64_t>(resolution.outcome));
    const auto add = [&](const Symbol* symbol) { digest = hash_of({}, digest + tables_->digest_of(*symbol)); };
    std::ranges::for_each(resolution.definitions(), add);
    if (resolution.synonym != nullptr) add(resolution.synonym);
    return digest;
}

}  // namespace loadlint
