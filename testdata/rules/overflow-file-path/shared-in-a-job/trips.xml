<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDataflow name="DF_Trips">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="TRIPS">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>D:\rejects\all.txt</loader_overflow_file>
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
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>d:/Rejects/all.txt</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIWorkflow name="WF_Stops">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Stops"/>
</DISteps>
</DIWorkflow>
<DIJob name="Job_Nightly">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
<DICallStep calledObjectType="Workflow" name="WF_Stops"/>
<DICallStep calledObjectType="Dataflow" name="DF_Trips"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
