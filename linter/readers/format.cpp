#include "readers/format.h"

namespace loadlint {

std::span<const Formats* const> all_formats() {
    static constexpr const Formats* products[] = {
        &sqlscript::formats,     //
        &sdi::formats,           //
        &datasphere::formats,    //
        &bw::formats,            //
        &dataservices::formats,  //
        &calculation_views::formats,
        &cds::formats,   //
        &jobs::formats,  //
        &slt::formats,   //
        &hdi::formats,   //
    };
    return products;
}

}  // namespace loadlint
