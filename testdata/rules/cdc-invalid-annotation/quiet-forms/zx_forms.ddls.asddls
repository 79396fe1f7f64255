@analytics: { DATAEXTRACTION.enabled: 'true' }
-- @Analytics.dataExtraction.wrong
@Analytics.dataExtraction.delta: { changeDataCapture.automatic }
define view entity ZX_Forms
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
