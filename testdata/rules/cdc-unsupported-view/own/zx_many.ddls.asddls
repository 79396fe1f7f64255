@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Many
  as select from marc
  left outer one to many join mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
