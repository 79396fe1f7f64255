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

    /// Whether two mentions can be of one object.
    bool may_be(const ObjectName& other) const {
        return name == other.name && product == other.product &&
               (owner.empty() || other.owner.empty() || owner == other.owner);
    }
    /// Whether code that writes `use` can mean the object that is defined under this name. HANA code names a schema to
    /// reach beyond its own, which is where a definition without one lies.
    bool answers_to(const ObjectName& use) const {
        return may_be(use) && (product != Product::hana || use.owner.empty() || !owner.empty());
    }
    std::string qualified() const { return owner.empty() ? name : owner + "." + name; }

    friend auto operator<=>(const ObjectName&, const ObjectName&) = default;
};

}  // namespace loadlint
