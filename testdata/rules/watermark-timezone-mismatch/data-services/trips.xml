<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIWorkflow name="WF_Start">
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Start"/></DIUIOptions>
<DIAssignmentStep variable="$G_Cutoff"><DIExpression isString="true" expr="sysutcdate()"/></DIAssignmentStep>
</DIScript>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Nightly">
<DIVariables>
<DIElement paramType="GLOBAL" name="$G_Cutoff" datatype="DATETIME"/>
</DIVariables>
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_Start"/>
<DIIfStep>
<DIUIOptions><DIAttribute name="ui_display_name" value="Is_Due"/></DIUIOptions>
<DIExpression isString="true" expr="($G_Cutoff &lt; sysdate())"/>
<DIIf>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DIIf>
</DIIfStep>
<DIIfStep>
<DIUIOptions><DIAttribute name="ui_display_name" value="Is_Due_In_UTC"/></DIUIOptions>
<DIExpression isString="true" expr="($G_Cutoff &lt; local_to_utc(sysdate()))"/>
<DIIf>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DIIf>
</DIIfStep>
</DISteps>
</DIJob>
</DataIntegratorExport>
