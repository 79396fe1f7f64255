@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['matnr', ' Plant'], tableElement: 'matnr' } ] }
define view entity ZX_Lists
  as select from marc
{ key marc.matnr as Product, key marc.werks as Plant }
