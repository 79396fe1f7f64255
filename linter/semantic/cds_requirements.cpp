#include "semantic/cds_requirements.h"

#include <absl/container/flat_hash_map.h>

#include <span>
#include <string_view>

#include "model/syntax/link.h"
#include "semantic/cdl/models.h"
#include "semantic/file_symbols.h"

namespace loadlint {
namespace {

Routine& new_user(const cdl::Required& required, FileModel& file) {
    Routine& routine = file.routines.emplace_back();
    routine.kind = required.user.name.name.empty() ? RoutineKind::script : RoutineKind::view;
    routine.name = required.user.name;
    routine.title = required.title;
    // An extension adds to what another file defines.
    const bool is_here = required.user.where.file == file.id && !required.user.where.span.empty();
    routine.span = routine.name_span = is_here ? required.user.where.span : required.object.where.span;
    routine.has_own_symbol = true;
    routine.is_generated = true;
    link_tree(routine, file.arena);
    return routine;
}

SymbolKinds kinds_of(const cdl::Required& required) {
    return required.is_read ? kinds::relation | SymbolKinds{SymbolKind::table_function} : kinds::any;
}

Requirement requirement_of(const cdl::Required& required, Arena& arena) {
    const auto identifier = [&](std::string_view text, Span span) { return Identifier{arena.keep(text), span, true}; };
    const Reference& object = required.object;
    const Identifier name = identifier(object.name.name, object.where.span);
    const Path path{object.name.owner.empty() ? arena.list({name})
                                              : arena.list({identifier(object.name.owner, name.span), name})};
    const std::span<Identifier> columns = arena.array<Identifier>(required.columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i] = identifier(required.columns[i].text, required.columns[i].span);
    return {path, kinds_of(required), columns};
}

}  // namespace

// The cache need not note this question, since `SymbolIndex::digest_of_place` changes with its answer.
std::span<const cdl::Required> FileSymbols::required_by_model() const {
    if (index_ == nullptr) return {};
    return index_->definitions().analysis<cdl::Models>().required_by(file_);
}

void add_cds_requirements(FileModel& file) {
    if (file.kind != cdl::cap_kind && file.kind != cdl::hana_kind) return;
    absl::flat_hash_map<std::string_view, Routine*> users;
    for (const cdl::Required& required : file.symbols->required_by_model()) {
        if (required.is_repeated && !file.symbols->resolve(required.object.name, kinds_of(required))) continue;
        Routine*& user = users[required.title];
        if (user == nullptr) user = &new_user(required, file);
        user->requirements.push_back(requirement_of(required, file.arena));
    }
}

}  // namespace loadlint
