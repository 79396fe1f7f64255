<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDatabaseDatastore name="DS_MART">
<DIAttributes>
<DIAttribute name="ds_configurations" hasNestedXMLTree="true"><DSConfigurations>
<DSConfiguration name="Main" default="true">
<database_type>Oracle</database_type>
<oracle_version>Oracle 12c</oracle_version>
</DSConfiguration>
</DSConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseDatastore>
<DIDataflow name="DF_Trips">
<DITransforms>
<DITransformCall name="Table_Comparison"><DIInputView name="Rows"/><DIOutputView name="Compared"/></DITransformCall>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="TRIPS">
<DIInputView name="Rows"/>
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<loader_drop_and_create_table>yes</loader_drop_and_create_table>
<auto_correct_using_merge>yes</auto_correct_using_merge>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
<DIAttribute name="loader_template_table" value="no"/>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIDataflow name="DF_Fares">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="FARES">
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
<DIWorkflow name="WF_Trips">
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Others"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', 'DELETE FROM TRIPS_OLD WHERE ID IN (SELECT ID FROM TRIPS)')"/></DIFunctionCallStep>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_FLEET', 'DELETE FROM TRIPS')"/></DIFunctionCallStep>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', 'DELETE FROM STAGE.TRIPS')"/></DIFunctionCallStep>
<DIFunctionCallStep><DIExpression isString="true" expr="DS_FLEET.OPS.PURGE()"/></DIFunctionCallStep>
</DIScript>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
<DICallStep calledObjectType="Dataflow" name="DF_Fares"/>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Too_Late"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', 'DELETE FROM FARES')"/></DIFunctionCallStep>
</DIScript>
<DICallStep calledObjectType="Workflow" name="WF_Trips"/>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Careful">
<DISteps>
<DIScript>
<DIUIOptions><DIAttribute name="ui_display_name" value="SC_Clear"/></DIUIOptions>
<DIFunctionCallStep><DIExpression isString="true" expr="sql('DS_MART', 'TRUNCATE TABLE TRIPS')"/></DIFunctionCallStep>
</DIScript>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DISteps>
</DIJob>
<DIJob name="Job_Nightly">
<DISteps>
<DICallStep calledObjectType="Workflow" name="WF_Trips"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
