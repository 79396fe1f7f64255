#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <typeinfo>
#include <vector>

#include "model/serialise.h"
#include "source/hash.h"

namespace loadlint {

/// Tells the types of facts apart, within one build.
enum class FactType : std::uint64_t {};

template <class Fact>
FactType fact_type() {
    static const FactType type{hash_of(typeid(Fact).name())};
    return type;
}

/// What one file tells the rest of the project: definitions, effects, schedules. Outlives the file's text and trees.
///
/// Any plain struct can be a fact (see serialise.h). Facts are kept packed, which is also their form in the cache,
/// and only the types that a rule asks for are ever unpacked.
struct Facts {
    /// All of one type.
    struct Packed {
        FactType type{};
        std::uint32_t count = 0;
        serialise::Bytes bytes;

        /// Into `count` default values.
        template <class Fact>
        void unpack(FileId file, Fact* facts) const {
            serialise::Reader reader{bytes.view(), file};
            for (std::uint32_t i = 0; i < count; ++i) reader.get(facts[i]);
        }
    };

    template <class Fact>
    void add(const Fact& fact) {
        const auto known = std::ranges::find(by_type, fact_type<Fact>(), &Packed::type);
        Packed& packed = known != by_type.end() ? *known : by_type.emplace_back(Packed{fact_type<Fact>()});
        serialise::Writer writer;
        writer.put(fact);
        packed.bytes.own += writer.bytes();
        ++packed.count;
    }

    /// Whether it has a fact of any of these types.
    template <class... Fact>
    bool has() const {
        return std::ranges::any_of(by_type,
                                   [](const Packed& packed) { return ((packed.type == fact_type<Fact>()) || ...); });
    }

    /// For a type of which a file has at most one.
    template <class Fact>
    std::optional<Fact> only() const {
        std::vector<Fact> facts;
        unpack(FileId{}, facts);
        return facts.empty() ? std::nullopt : std::optional(std::move(facts[0]));
    }

    /// Appends this file's facts of one type to `facts`, placed in `file`.
    template <class Fact>
    void unpack(FileId file, std::vector<Fact>& facts) const {
        const auto packed = std::ranges::find(by_type, fact_type<Fact>(), &Packed::type);
        if (packed == by_type.end()) return;
        facts.resize(facts.size() + packed->count);
        packed->unpack(file, &facts[facts.size() - packed->count]);
    }

    std::vector<Packed> by_type;
};

}  // namespace loadlint
