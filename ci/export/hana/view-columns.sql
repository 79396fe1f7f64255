-- The columns of views outside the project. Put in the schemas that your synonyms and scripts name.
-- Save the whole result as VIEW_COLUMNS.csv with its header row, outside src/ and cfg/.
-- The columns are those of SAP's documentation; this has not been run against a system.
SELECT SCHEMA_NAME, VIEW_NAME, COLUMN_NAME, POSITION, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE
FROM SYS.VIEW_COLUMNS
WHERE SCHEMA_NAME IN ('YOUR_SCHEMA')
ORDER BY SCHEMA_NAME, VIEW_NAME, POSITION;
