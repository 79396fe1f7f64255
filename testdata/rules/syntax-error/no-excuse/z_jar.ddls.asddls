@EndUserText.label: 'Jars
@AbapCatalog.sqlViewName: 'ZJAR'
define view Z_JAR as select from zjar { key jar }
