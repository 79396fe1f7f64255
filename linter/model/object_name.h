#pragma once

#include <cstdint>
#include <string>

namespace loadlint {

/// Each product has its own names: a HANA table and a Datasphere table never resolve to each other.
enum class Product : std::uint8_t { hana, datasphere, bw, data_services, abap };

struct ObjectName {
    Product product{};
    /// The schema, space or datastore. Empty when the file does not say, and then it fits any owner.
    std::string owner;
    /// Already folded by the reader according to its product's case rules, so names compare byte for byte.
    std::string name;

    bool may_be(const ObjectName& other) const {
        return name == other.name && product == other.product &&
               (owner.empty() || other.owner.empty() || owner == other.owner);
    }
    std::string qualified() const { return owner.empty() ? name : owner + "." + name; }

    friend auto operator<=>(const ObjectName&, const ObjectName&) = default;
};

}  // namespace loadlint
