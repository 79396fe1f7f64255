<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDataflow name="DF_Trips">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="A">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>/var/rejects/a.txt</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="B">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>\\files\rejects\b.txt</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="C">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>[$$Rejects]/c.txt</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="D">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>$G_File</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="E">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>$G_File</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="F">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>no</use_overflow_file>
<loader_overflow_file>f.txt</loader_overflow_file>
</LDRConfiguration>
</LDRConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseTableTarget>
</DITransforms>
</DIDataflow>
<DIDataflow name="DF_Other">
<DITransforms>
<DIDatabaseTableTarget datastoreName="DS_MART" ownerName="MART" tableName="A">
<DIAttributes>
<DIAttribute name="ldr_configurations" hasNestedXMLTree="true"><LDRConfigurations>
<LDRConfiguration database_type="Oracle" database_version="Oracle 12c">
<loader_load_choice>append</loader_load_choice>
<use_overflow_file>yes</use_overflow_file>
<loader_overflow_file>/var/rejects/a.txt</loader_overflow_file>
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
<DIJob name="Job_Other">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Other"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
