#include "readers/bw/readers.h"

namespace loadlint::bw {
namespace {

constexpr DocumentFormat<JsonDocument> json_formats[] = {{mentions_helper_output, read_helper_output}};
constexpr DocumentFormat<XmlDocument> xml_formats[] = {
    {mentions_dtp, read_dtp},
    {mentions_transformation, read_transformation},
    {mentions_adso, read_adso},
};
constexpr TableFormat table_formats[] = {{is_rsbkdtp, read_rsbkdtp}};

}  // namespace

const Formats formats{.json = json_formats, .xml = xml_formats, .tables = table_formats};

}  // namespace loadlint::bw
