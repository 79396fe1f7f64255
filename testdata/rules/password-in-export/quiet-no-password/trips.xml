<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDatabaseDatastore name="DS_MART">
<DIAttributes>
<DIAttribute name="cdc_enabled" value="no"/>
<DIAttribute name="ds_configurations" hasNestedXMLTree="true"><DSConfigurations>
<DSConfiguration name="Test" default="false">
<password>[$$Mart_Password]</password>
</DSConfiguration>
<DSConfiguration name="Live" default="true">
<password></password>
<cdc_ra_password>+04C0FFEEC0FFEEC0FFEEC0FFEE</cdc_ra_password>
<mssql_windows_authentication>yes</mssql_windows_authentication>
</DSConfiguration>
</DSConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseDatastore>
</DataIntegratorExport>
