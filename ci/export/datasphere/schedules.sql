-- The schedules of all spaces.
-- Run as a database user of the monitoring space, and save the result as CSV with its header row.
-- The columns are those of SAP's documentation; this has not been run against a tenant.
SELECT SPACE_ID, OBJECT_ID, APPLICATION_ID, ACTIVITY, CRON, FREQUENCY, TZ_NAME
FROM DWC_GLOBAL.TASK_SCHEDULES_V_EXT;
