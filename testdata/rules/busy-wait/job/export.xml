<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.12.0000" productVersion="14.2.12.2793">
<DIJob name="Job_Stock">
<DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Await_File"/>
<DIAttribute name="ui_script_text" value="while (file_exists('/in/stock.csv') = 0) print('waiting');"/>
</DIUIOptions></DIScript>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Await_Row"/>
<DIAttribute name="ui_script_text" value="while (sql('DWH', 'SELECT COUNT(*) FROM READY') = 0) sleep(5000);"/>
</DIUIOptions></DIScript>
</DISteps>
</DIJob>
</DataIntegratorExport>
