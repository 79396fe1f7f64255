<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDataflow name="DF_Reset">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="A">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>replace</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIDataflow name="DF_Trips">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="A">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="B">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="C">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="D">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="E">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_FLEET" ownerName="MART" tableName="F">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIWorkflow name="WF_Clear">
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Clear"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', 'delete from [$G_Table]')"/></DIFunctionCallStep>
</DIScript>
</DISteps>
</DIWorkflow>
<DIWorkflow name="WF_Prepare">
<DIVariables>
<DIElement paramType="LOCAL" name="$L_Sql" datatype="VARCHAR" size="200"/>
</DIVariables>
<DISteps>
<DIIfStep>
<DIUIOptions><DIAttribute name="ui_display_name" value="Was_Loaded"/></DIUIOptions>
<DIExpression isString="true" expr="($G_Runs &gt; 0)"/>
<DIIf>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Clear"/></DIUIOptions>
<DIAssignmentStep variable="$L_Sql"><DIExpression isString="true" expr="'DELETE /*+ FULL(B) */ '"/></DIAssignmentStep>
<DIAssignmentStep variable="$L_Sql"><DIExpression isString="true" expr="$L_Sql || 'FROM &quot;MART&quot;.&quot;B&quot; WHERE RUN_DAY = ' || to_char($G_Day, 'YYYYMMDD')"/></DIAssignmentStep>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', $L_Sql)"/></DIFunctionCallStep>
</DIScript>
</DIIf>
</DIIfStep>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Rest"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="truncate_table('DS_MART', 'MART.C')"/></DIFunctionCallStep>
<DIFunctionCallStep><DIExpression isString="true" expr="DS_FLEET.OPS.PURGE($G_Day)"/></DIFunctionCallStep>
</DIScript>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Nightly">
<DIVariables>
<DIElement paramType="GLOBAL" name="$G_Table" datatype="VARCHAR" size="200"/>
<DIElement paramType="GLOBAL" name="$G_Day" datatype="DATE"/>
<DIElement paramType="GLOBAL" name="$G_Runs" datatype="INT"/>
</DIVariables>
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Reset"/>
<DICallStep calledObjectType="Workflow" name="WF_Prepare"/>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_D"/></DIUIOptions>
<DIAssignmentStep variable="$G_Table"><DIExpression isString="true" expr="'D'"/></DIAssignmentStep>
</DIScript>
<DICallStep calledObjectType="Workflow" name="WF_Clear"/>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_E"/></DIUIOptions>
<DIAssignmentStep variable="$G_Table"><DIExpression isString="true" expr="'E'"/></DIAssignmentStep>
</DIScript>
<DICallStep calledObjectType="Workflow" name="WF_Clear"/>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
