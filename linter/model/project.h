#pragma once

#include <memory>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "model/facts.h"
#include "model/object_name.h"
#include "model/settings.h"

namespace loadlint {

/// Which `[[scope]]` a file lies in. Files outside all of them share the first.
enum class ScopeId : std::uint32_t {};

struct ProjectFile {
    /// Relative to the project root, with `/`.
    std::string_view path;
    ScopeId scope{};
    const Settings* settings = nullptr;
    const Facts* facts = nullptr;
};

/// The answer to "which object does this name mean, seen from that file?"
template <class Fact>
struct Resolved {
    /// Null if there is none, or if the answer is ambiguous.
    const Fact* object = nullptr;
    /// Copies that differ are equally near. A check says "not checked" then.
    bool is_ambiguous = false;

    explicit operator bool() const { return object != nullptr; }
    const Fact& operator*() const { return *object; }
    const Fact* operator->() const { return object; }
};

/// The facts of all files, linked on demand. Not thread-safe.
class Project {
public:
    explicit Project(std::vector<ProjectFile> files) : files_(std::move(files)) {}

    const ProjectFile& file(FileId id) const { return files_[index_of(id)]; }
    const Settings& settings(FileId id) const { return *file(id).settings; }
    bool in_one_scope(FileId a, FileId b) const { return file(a).scope == file(b).scope; }

    /// The shared instance of an analysis, which is built on first use from `const Project&`.
    template <class Analysis>
    const Analysis& analysis() const {
        std::shared_ptr<const void>& instance = analyses_[typeid(Analysis)];
        if (!instance) instance = std::make_shared<const Analysis>(*this);
        return *static_cast<const Analysis*>(instance.get());
    }

    /// Every fact of a type, copies too, in file order. The engine merges the findings of equal copies.
    template <class Fact>
    const std::vector<Fact>& all() const {
        return analysis<Unpacked<Fact>>().facts;
    }

    /// The facts that `name` may mean and that lie nearest to `from`: in its own file, else in the nearest folder.
    /// Never from another scope. `Fact` has the fields `name` and `where`.
    template <class Fact>
    std::vector<const Fact*> nearest(const ObjectName& name, FileId from) const {
        std::vector<const Fact*> found;
        const auto& by_name = analysis<Named<Fact>>().facts;
        const auto candidates = by_name.find(name.name);
        if (candidates == by_name.end()) return found;
        Distance least;
        for (const Fact* fact : candidates->second) {
            if (!fact->name.may_be(name) || !in_one_scope(from, fact->where.file)) continue;
            const Distance far = candidates->second.size() == 1 ? Distance{} : distance(from, fact->where.file);
            if (found.empty() || far < least) {
                found.clear();
                least = far;
            }
            if (far == least) found.push_back(fact);
        }
        return found;
    }

    template <class Fact>
    Resolved<Fact> resolve(const ObjectName& name, FileId from) const {
        const std::vector<const Fact*> found = nearest<Fact>(name, from);
        if (found.empty()) return {};
        for (const Fact* other : found) {
            if (!are_equal_copies(*found.front(), *other)) return {.is_ambiguous = true};
        }
        return {found.front()};
    }

    /// Whether two facts say the same, wherever they stand.
    template <class Fact>
    bool are_equal_copies(const Fact& a, const Fact& b) const {
        return &a == &b || digest(a) == digest(b);
    }

    /// How far a file is from another: first by the folders to climb to one that holds both, then by those to descend.
    struct Distance {
        bool is_other_file = false;
        std::uint32_t up = 0;
        std::uint32_t down = 0;

        friend auto operator<=>(const Distance&, const Distance&) = default;
    };
    Distance distance(FileId from, FileId to) const;

private:
    template <class Fact>
    struct Unpacked {
        std::vector<Fact> facts;

        explicit Unpacked(const Project& project) {
            for (std::uint32_t id = 0; id < project.files_.size(); ++id) {
                project.files_[id].facts->unpack(FileId{id}, facts);
            }
        }
    };

    template <class Fact>
    struct Named {
        std::unordered_map<std::string_view, std::vector<const Fact*>> facts;

        explicit Named(const Project& project) {
            for (const Fact& fact : project.all<Fact>()) facts[fact.name.name].push_back(&fact);
        }
    };

    /// `fact` is one of `all()`, so its address identifies it.
    template <class Fact>
    std::size_t digest(const Fact& fact) const {
        const auto [entry, is_new] = digests_.try_emplace(&fact);
        if (is_new) {
            serialise::Writer writer{.with_spans = false};
            writer.put(fact);
            entry->second = std::hash<std::string>{}(writer.bytes);
        }
        return entry->second;
    }

    std::vector<ProjectFile> files_;
    mutable std::unordered_map<std::type_index, std::shared_ptr<const void>> analyses_;
    mutable std::unordered_map<const void*, std::size_t> digests_;
};

}  // namespace loadlint
