@Analytics.dataExtraction: { enabled: true, delta.changeDataCapture.automatic: true }
define view entity ZX_Sum with parameters p_day : abap.dats
  as select from marc
{ key matnr, cast( sum(minbe) as abap.dec(15,3) ) as Total } group by matnr
