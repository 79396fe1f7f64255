@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Right
  as select from marc
  right outer join mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
