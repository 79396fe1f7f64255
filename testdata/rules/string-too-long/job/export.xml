<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.12.0000" productVersion="14.2.12.2793">
<DIWorkflow name="WF_Stock">
<DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Note"/>
<DIAttribute name="ui_script_text" value="$G_State = ifthenelse($G_State IS NULL, 'NOT STARTED', 'RUNNING');"/>
</DIUIOptions></DIScript>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Stock">
<DIVariables>
<DIElement name="$G_State" paramType="GLOBAL" datatype="VARCHAR" size="8"/>
</DIVariables>
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_Stock"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
