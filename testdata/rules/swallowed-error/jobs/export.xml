<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.12.0000" productVersion="14.2.12.2793">
<DIDataflow name="DF_Stock"><DITransforms/></DIDataflow>
<DIWorkflow name="WF_Stock">
<DISteps>
<DITryStep><DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Stock"/>
</DISteps>
<DICatch errorCode="210101">
<DIUIOptions><DIAttribute name="ui_display_name" value="Catch_Load"/></DIUIOptions>
<DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Note"/>
<DIAttribute name="ui_script_text" value="$G_State = 'FAILED';"/>
</DIUIOptions></DIScript>
</DISteps>
</DICatch></DITryStep>
<DITryStep><DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Purge"/>
<DIAttribute name="ui_script_text" value="sql('DWH', 'DELETE FROM STOCK');"/>
</DIUIOptions></DIScript>
</DISteps>
<DICatch errorCode="210101">
<DIUIOptions><DIAttribute name="ui_display_name" value="Catch_Purge"/></DIUIOptions>
<DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Note"/>
<DIAttribute name="ui_script_text" value="$G_State = 'FAILED';"/>
</DIUIOptions></DIScript>
</DISteps>
</DICatch></DITryStep>
</DISteps>
</DIWorkflow>
<DIWorkflow name="WF_End">
<DISteps>
<DIScript><DIUIOptions>
<DIAttribute name="ui_display_name" value="Verdict"/>
<DIAttribute name="ui_script_text" value="if ($G_State = 'FAILED') raise_exception('stock');"/>
</DIUIOptions></DIScript>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Stock">
<DIVariables>
<DIElement name="$G_State" paramType="GLOBAL" datatype="VARCHAR" size="8"/>
</DIVariables>
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_End"/>
<DICallStep calledObjectType="Workflow" name="WF_Stock"/>
<DITryStep><DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Stock"/>
</DISteps>
<DICatch errorCode="210101">
<DIUIOptions><DIAttribute name="ui_display_name" value="Catch_Nothing"/></DIUIOptions>
<DISteps>
</DISteps>
</DICatch></DITryStep>
</DISteps>
</DIJob>
</DataIntegratorExport>
