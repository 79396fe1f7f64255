@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Automatic
  as select from marc
  inner join mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
