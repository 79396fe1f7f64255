@EndUserText.label: 'Fares'
define view entity ZI_Fare as select from ztrip { key trip as Trip }
