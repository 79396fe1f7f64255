#pragma once

#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "model/serialise.h"

namespace loadlint {

/// What one file tells the rest of the project: definitions, effects, schedules. Outlives the file's text and trees.
///
/// Any plain struct can be a fact (see serialise.h). Facts are kept packed, which is also their form in the cache,
/// and only the types that a selected rule asks for are ever unpacked.
class Facts {
public:
    template <class Fact>
    void add(const Fact& fact) {
        Packed& packed = packed_for(typeid(Fact).name());
        serialise::Writer writer{std::move(packed.bytes)};
        writer.put(fact);
        packed.bytes = std::move(writer.bytes);
        ++packed.count;
    }

    /// Appends this file's facts of one type to `facts`, placed in `file`.
    template <class Fact>
    void unpack(FileId file, std::vector<Fact>& facts) const {
        const Packed* packed = find(typeid(Fact).name());
        if (packed == nullptr) return;
        serialise::Reader reader{packed->bytes, file};
        for (std::uint32_t i = 0; i < packed->count; ++i) reader.get(facts.emplace_back());
    }

    struct Packed {
        std::string type;
        std::uint32_t count = 0;
        std::string bytes;

        friend bool operator==(const Packed&, const Packed&) = default;
    };
    std::vector<Packed> by_type;

    friend bool operator==(const Facts&, const Facts&) = default;

private:
    const Packed* find(std::string_view type) const {
        for (const Packed& packed : by_type) {
            if (packed.type == type) return &packed;
        }
        return nullptr;
    }
    Packed& packed_for(std::string_view type) {
        const Packed* found = find(type);
        return found != nullptr ? by_type[found - by_type.data()] : by_type.emplace_back(Packed{std::string(type)});
    }
};

}  // namespace loadlint
