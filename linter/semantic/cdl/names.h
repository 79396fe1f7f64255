#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/project.h"
#include "semantic/cdl/artifact.h"

namespace loadlint::cdl {

/// The definitions of one model, and what a name means where it is written.
class Names {
public:
    struct Found {
        /// Null if nothing is defined under the name, or under a part of it that can have elements.
        Artifact* artifact = nullptr;
        /// The steps that go on into its elements.
        Steps rest;
        /// The whole name, with its namespace.
        std::string name;
    };
    struct Extension {
        const Definition* definition;
        Block block;
    };

    /// `sources` are all of CAP or all of HANA, and must outlive this.
    Names(std::span<const Source* const> sources, const Project& project);

    bool is_cap() const { return is_cap_; }
    const std::deque<Unit>& units() const { return units_; }
    /// Those with a name. It grows as some are generated.
    std::deque<Artifact>& artifacts() { return artifacts_; }

    Found find(const Steps& path, const Block& block) const;
    /// Whether the file defines or imports that name, in reach of `block`.
    bool declares(std::string_view first_step, const Block& block) const;
    Found find_absolute(std::string name, Span span, FileId from) const;
    /// Of several, the nearest to `from`.
    Artifact* named(std::string_view name, FileId from = {}) const;
    /// Whether it is a namespace, or the start of one or of a definition's name.
    bool is_prefix(std::string_view name) const { return prefixes_.contains(name); }
    std::span<const Extension> extensions_of(const Artifact& artifact) const;
    /// Whether a file that does not parse may add to it.
    bool may_be_extended(const Artifact& artifact) const;
    bool has_damaged_file() const { return has_damaged_file_; }
    /// The service that it lies in, or null.
    Artifact* service_of(const Artifact& artifact) const;

    Artifact& add(Artifact artifact);
    /// The stand-in for a name that the model does not define.
    Artifact& foreign(const std::string& name);

private:
    std::string prefix_of(const Block& block) const;
    std::optional<Block> block_declaring(std::string_view first_step, Block block) const;
    void define(Unit& unit, bool in_extensions);
    void note_prefixes(std::string_view name);

    const Project& project_;
    bool is_cap_;
    bool has_damaged_file_ = false;
    std::deque<Unit> units_;
    std::deque<Artifact> artifacts_;
    std::deque<Artifact> foreign_;
    absl::flat_hash_map<std::string_view, std::vector<Artifact*>> by_name_;
    absl::flat_hash_map<std::string_view, Artifact*> foreign_by_name_;
    absl::flat_hash_map<std::string_view, std::vector<Extension>> extensions_;
    absl::flat_hash_set<std::string_view> prefixes_;
    absl::flat_hash_set<std::string_view> maybe_extended_;
};

/// The steps from `first` on, with dots between them.
std::string dotted(const Steps& path, std::size_t first = 0);
inline Span span_of(const Steps& path) {
    return path.front().span.to(path.back().span);
}
inline std::string_view last_step(std::string_view name) {
    return name.substr(name.find_last_of(".:") + 1);
}

}  // namespace loadlint::cdl
