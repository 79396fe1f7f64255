-- The runs of the last 90 days.
-- Run as a database user of the monitoring space, and save the result as CSV with its header row.
-- The columns are those of SAP's documentation; this has not been run against a tenant.
SELECT TASK_LOG_ID, SPACE_ID, APPLICATION_ID, OBJECT_ID, ACTIVITY,
       START_TIME, END_TIME, STATUS, TRIGGERED_TYPE, DURATION
FROM DWC_GLOBAL.TASK_LOGS_V_EXT
WHERE START_TIME > ADD_DAYS(CURRENT_UTCTIMESTAMP, -90);
