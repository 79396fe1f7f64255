#include "analysis/loads_of_all_products.h"

#include "analysis/bw/loads.h"

namespace loadlint {

LoadsOfAllProducts::LoadsOfAllProducts(const Project& project) : all(project.all<Load>()), project_(project) {
    for (Load& load : bw::joined_loads(project)) all.push_back(std::move(load));
    for (const Load& load : all) by_name_[load.name.name].push_back(&load);
}

Resolved<Load> LoadsOfAllProducts::resolve(const ObjectName& name, FileId from) const {
    const auto candidates = by_name_.find(name.name);
    if (candidates == by_name_.end()) return {};
    Resolved<Load> nearest;
    Project::Distance least;
    for (const Load* load : candidates->second) {
        if (!load->name.may_be(name) || !project_.in_one_scope(from, load->where.file)) continue;
        const Project::Distance far = project_.distance(from, load->where.file);
        if (!nearest || far < least) {
            nearest = {load};
            least = far;
        } else if (far == least && !project_.are_equal_copies(*nearest, *load)) {
            nearest.is_ambiguous = true;
        }
    }
    return nearest.is_ambiguous ? Resolved<Load>{.is_ambiguous = true} : nearest;
}

}  // namespace loadlint
