<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDataflow name="DF_Trips">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="TRIPS">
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
<DIDataflow name="DF_Fares">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="FARES">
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
<DIDataflow name="DF_Stops">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="STOPS">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 10g">
<loader_load_choice>replace</loader_load_choice>
</LDRConfiguration>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIJob name="Job_Trips">
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_Missing"/>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DISteps>
</DIJob>
<DIJob name="Job_Fares">
<DIVariables>
<DIElement paramType="GLOBAL" name="$G_Sql" datatype="VARCHAR" size="200"/>
</DIVariables>
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Clear"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', $G_Sql)"/></DIFunctionCallStep>
</DIScript>
<DICallStep calledObjectType="Dataflow" name="DF_Fares"/>
</DISteps>
</DIJob>
<DIJob name="Job_Stops">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Stops"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
