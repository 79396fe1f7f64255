<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIWorkflow name="WF_Wait">
<DIVariables>
<DIElement paramType="LOCAL" name="$L_Found" datatype="INT"/>
</DIVariables>
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Wait"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="wait_for_file('/in/trips.csv', 600000, 5000)"/></DIFunctionCallStep>
</DIScript>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Wait_Again"/></DIUIOptions>
<DIAssignmentStep variable="$L_Found"><DIExpression isString="true" expr="wait_for_file('/in/stops.csv', 600000, 5000)"/></DIAssignmentStep>
</DIScript>
<DIIfStep>
<DIUIOptions><DIAttribute name="ui_display_name" value="Has_Stops"/></DIUIOptions>
<DIExpression isString="true" expr="($L_Found != 0)"/>
<DIIf>
<DICallStep calledObjectType="Dataflow" name="DF_Stops"/>
</DIIf>
</DIIfStep>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Nightly">
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_Wait"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
