@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: 'Product', tableElement: 'matnr' } ] }
define view entity ZX_Key
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
