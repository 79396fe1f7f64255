#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "model/cdl/source.h"

/// A CDS model with its names resolved.
namespace loadlint::cdl {

/// A file within one model.
struct Unit {
    const Source* source = nullptr;
    absl::flat_hash_map<std::string_view, const Aliased*> aliases;
    /// The first step of each definition's name, with the definition that it stands in.
    absl::flat_hash_set<std::pair<std::optional<std::uint32_t>, std::string_view>> declared;
    /// For each of the source's definitions.
    std::vector<std::string> full_names;

    /// A built-in model has no file, so every place in it is that of its import.
    Location at(Span span) const {
        return source->package.empty() ? Location{source->where.file, span} : source->where;
    }
};

/// Where a name is written.
struct Block {
    const Unit* unit = nullptr;
    std::optional<std::uint32_t> parent;

    /// Only if it has a `parent`.
    Block outer() const { return {unit, unit->source->definitions[parent.value_or(0)].parent}; }
};

struct Artifact;

/// An element with its type resolved.
struct Member {
    enum class Shape : std::uint8_t {
        scalar,
        structure,
        association,
        /// It may be any of the others.
        unknown,
    };

    std::string_view name;
    Location where;
    Shape shape = Shape::scalar;
    DataType type;
    ElementTraits traits;
    /// What holds a structure's members, or an association's target.
    Artifact* inner = nullptr;
    /// Of an association: how it is written.
    const Type* link = nullptr;
    /// The aspect that a composition's target is generated from.
    Artifact* aspect = nullptr;
    /// The target that `redirected to` names. The foreign keys stay those of `inner`.
    Artifact* redirected = nullptr;
    /// The service that redirects it to its own view of the target.
    Artifact* service = nullptr;
    /// The object outside the model, and its column, that this is a copy of.
    const Artifact* lender = nullptr;
    std::string_view lent_column;
    bool is_localized = false;
    bool is_valid_from = false;
    /// It is one of the associations `texts` and `localized`, which CAP adds.
    bool is_generated = false;
};

class Members {
public:
    void add(const Member& member) { all_.push_back(member); }
    Member* find(std::string_view name) {
        for (; indexed_ < all_.size(); ++indexed_) indexes_.try_emplace(all_[indexed_].name, indexed_);
        const auto found = indexes_.find(name);
        return found == indexes_.end() ? nullptr : &all_[found->second];
    }

    std::size_t size() const { return all_.size(); }
    Member& operator[](std::size_t index) { return all_[index]; }
    auto begin() { return all_.begin(); }
    auto end() { return all_.end(); }

private:
    std::vector<Member> all_;
    absl::flat_hash_map<std::string_view, std::size_t> indexes_;
    std::size_t indexed_ = 0;
};

/// A definition, a structure without a name, or something that the model generates or only names.
struct Artifact {
    enum class State : std::uint8_t { untouched, resolving, resolved };

    /// With its namespace and contexts.
    std::string name;
    Location where;
    Definition::Kind kind = Definition::Kind::type;
    /// Null unless a file defines it.
    const Definition* definition = nullptr;
    Block block;
    /// The entity whose texts or composition it holds.
    Artifact* owner = nullptr;
    /// The model names it, but does not define it.
    bool is_foreign = false;
    bool is_view = false;

    // Set by `Resolver::resolve`.
    State state = State::untouched;
    Marks marks;
    Members members;
    bool is_complete = true;
    /// What it stands for when it is used as a type.
    std::optional<Member> as_type;
    /// The first source of a view, or the aspect that an entity is generated from.
    Artifact* source = nullptr;
    /// All that a view selects from.
    std::vector<Artifact*> sources;
    std::vector<Artifact*> includes;
    Artifact* texts = nullptr;

    /// `members` is final, so a name that it lacks is no element.
    bool shows_all_members() const { return is_complete && state == State::resolved; }
    bool is_entity() const { return kind == Definition::Kind::entity && !is_foreign; }
};

using ArtifactSet = absl::flat_hash_set<const Artifact*>;

/// A place where a definition names another one, with the elements that it takes from there.
struct Use {
    struct Need {
        /// The structures that lead to it, each followed by the separator of columns.
        std::string prefix;
        /// If the object has no such element, only the name is set.
        Member member;
        Span span;
    };

    /// The definition that holds the place.
    const Artifact* user = nullptr;
    Location where;
    Artifact* object = nullptr;
    /// A query reads it.
    bool is_read = false;
    /// Another place names the object first, and gets the finding if it is missing.
    bool is_repeated = false;
    std::vector<Need> needs;
};

}  // namespace loadlint::cdl
