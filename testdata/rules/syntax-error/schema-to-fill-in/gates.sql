SELECT "Code" FROM (YourSchema)."GATE";
SELECT "Code" FROM (server/schema)."GATE";
