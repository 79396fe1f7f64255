-- The columns of tables outside the project. Put in the schemas that your synonyms and scripts name.
-- Save the whole result as TABLE_COLUMNS.csv with its header row, outside src/ and cfg/.
-- The columns are those of SAP's documentation; this has not been run against a system.
SELECT SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, POSITION, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE,
       DEFAULT_VALUE, GENERATION_TYPE, IS_HIDDEN
FROM SYS.TABLE_COLUMNS
WHERE SCHEMA_NAME IN ('YOUR_SCHEMA')
ORDER BY SCHEMA_NAME, TABLE_NAME, POSITION;
