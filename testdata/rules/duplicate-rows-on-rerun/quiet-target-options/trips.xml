<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDataflow name="DF_Trips">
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
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="B">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<loader_auto_correct>yes</loader_auto_correct>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_FLEET" ownerName="MART" tableName="C">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<loader_transactional>yes</loader_transactional>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="D">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<loader_pre_load1>DELETE FROM D WHERE RUN_DAY = {$G_Day}</loader_pre_load1>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="E">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<loader_drop_and_create_table>yes</loader_drop_and_create_table>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
<DIAttribute name="loader_template_table" value="yes"/>
</DIAttributes>
</DIDatabaseTableTarget>
<DITransformCall name="Table_Comparison"><DIInputView name="Rows"/><DIOutputView name="Compared"/></DITransformCall>
<DITransformCall name="Key_Generation"><DIInputView name="Compared"/><DIOutputView name="Keyed"/></DITransformCall>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="F">
<DIInputView name="Keyed"/>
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
<DIJob name="Job_Nightly">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
