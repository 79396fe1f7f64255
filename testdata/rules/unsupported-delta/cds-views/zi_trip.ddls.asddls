@Analytics.dataExtraction.enabled: true
define view entity ZI_Trip as select from ztrip { key trip as Trip }
