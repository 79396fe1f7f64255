<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DITable name="FARES" owner="MART" datastore="DS_MART">
<DIColumn name="FARE_ID" datatype="INT" nullable="false"/>
<DIPrimaryKey><DIPrimaryKeyColumn name="FARE_ID"/></DIPrimaryKey>
</DITable>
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
<DIJob name="Job_Fares">
<DISteps>
<DICallStep calledObjectType="Dataflow" name="DF_Fares"/>
</DISteps>
</DIJob>
</DataIntegratorExport>
