<?xml version="1.0" encoding="UTF-8" ?>
<DataIntegratorExport repositoryVersion="14.2.9.0000" productVersion="14.2.9.1549">
<DIDatabaseDatastore name="DS_MART">
<DIAttributes>
<DIAttribute name="ds_configurations" hasNestedXMLTree="true"><DSConfigurations>
<DSConfiguration name="Test" default="false">
<password>+04C0FFEEC0FFEEC0FFEEC0FFEE</password>
<cdc_ra_password>+04C0FFEEC0FFEEC0FFEEC0FFEE</cdc_ra_password>
</DSConfiguration>
<DSConfiguration name="Live" default="true">
<password>+04C0FFEEC0FFEEC0FFEEC0FFEE</password>
</DSConfiguration>
</DSConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseDatastore>
<DIDatabaseDatastore name="DS_FLEET">
<DIAttributes>
<DIAttribute name="cdc_enabled" value="yes"/>
<DIAttribute name="ds_configurations" hasNestedXMLTree="true"><DSConfigurations>
<DSConfiguration name="Main" default="true">
<cdc_rs_password>+04C0FFEEC0FFEEC0FFEEC0FFEE</cdc_rs_password>
</DSConfiguration>
</DSConfigurations></DIAttribute>
</DIAttributes>
</DIDatabaseDatastore>
</DataIntegratorExport>
