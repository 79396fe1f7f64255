@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] },
  { table: 'mara', role: #MAIN, viewElement: 'Product', tableElement: 'matnr' } ] }
define view entity ZX_Two
  as select from marc
  inner join mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
