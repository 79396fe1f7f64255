#include "readers/bw/readers.h"

namespace loadlint::bw {
namespace {

constexpr DocumentFormat<JsonDocument> json_formats[] = {
    {mentions_helper_output, read_helper_output},
    {mentions_process_chain, read_process_chain},
};
constexpr DocumentFormat<XmlDocument> xml_formats[] = {
    {mentions_dtp, read_dtp},
    {mentions_transformation, read_transformation},
    {mentions_adso, read_adso},
};
constexpr TableFormat table_formats[] = {
    {is_rsbkdtp, read_rsbkdtp},
    {is_rstran, read_rstran},
    {is_rstranrule, read_rstranrule},
    {is_rstranfield, read_rstranfield},
    {is_rsdodso, read_rsdodso},
    {is_rsdodsoiobj, read_rsdodsoiobj},
    {is_rspcprocesslog, read_rspcprocesslog},
    {is_rspclogchain, read_rspclogchain},
    {is_rspcchain, read_rspcchain},
};

}  // namespace

const Formats formats{
    .json = json_formats,
    .xml = xml_formats,
    .tables = table_formats,
    .document_suffixes = "dtpa trfn adso",
    .table_names = "RSBKDTP RSDODSO RSDODSOIOBJ RSPCCHAIN RSPCLOGCHAIN RSPCPROCESSLOG RSTRAN RSTRANFIELD RSTRANRULE"};

}  // namespace loadlint::bw
