#include "analysis/loads/loads.h"

#include <iterator>

#include "analysis/bw/dtps.h"
#include "analysis/bw/loads.h"

namespace loadlint {
namespace {

std::vector<Load> loads_in(const Project& project) {
    std::vector<Load> loads = bw::joined_loads(project);
    std::vector<Load> stated = project.unpack<Load>();
    loads.insert(loads.end(), std::make_move_iterator(stated.begin()), std::make_move_iterator(stated.end()));
    return loads;
}

}  // namespace

Loads::Loads(const Project& project) : all(loads_in(project)), by_name(project.lookup_among(all)), project_(project) {}

const bw::Dtp* Loads::dtp_of(const Load& load) const {
    const std::vector<bw::Dtp>& dtps = project_.analysis<bw::Dtps>().all;
    const auto place = static_cast<std::size_t>(&load - all.data());
    return place < dtps.size() ? &dtps[place] : nullptr;
}

}  // namespace loadlint
