@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.mapping: [
  { table: 'marc', role: #MAIN, viewElement: ['Product', 'Plant'], tableElement: ['matnr', 'werks'] },
  { table: 'mara', role: #LEFT_OUTER_TO_ONE_JOIN, viewElement: 'Product', tableElement: 'matnr' } ] }
define view entity ZX_Outside
  as select from I_Plants as marc inner join I_Products as mara on mara.matnr = marc.matnr
{ key marc.matnr as Product, key marc.werks as Plant }
